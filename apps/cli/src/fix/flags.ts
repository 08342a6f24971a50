import type { Severity } from "@revtrace/core";
import type { RecipeFlags, RunFlags } from "../review/request.ts";

export interface FixFlags extends RunFlags, RecipeFlags {
  id?: string[];
  severity?: Severity;
  apply?: boolean;
  /** Whether a flag was on the command line, and did not come from a variable. */
  typed(name: keyof RecipeFlags): boolean;
}
