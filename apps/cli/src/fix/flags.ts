import type { Severity } from "@revtrace/core";
import type { SettingOptions, RunFlags } from "@revtrace/engine/internal";

export interface FixFlags extends RunFlags, SettingOptions {
  id?: string[];
  severity?: Severity;
  apply?: boolean;
  /** Whether a flag was on the command line, and did not come from a variable. */
  typed(name: keyof SettingOptions): boolean;
}
