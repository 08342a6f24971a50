import type { FixReport, Severity } from "@revtrace/core";
import type { ModelPreferences } from "@revtrace/models";
import type { FixOptions as FixerOptions } from "@revtrace/stages";
import type { Presentation } from "../review/options.ts";
import type { SettingOptions } from "../settings/settings.ts";

/** The model and the limits are the review's, but for those that are given here. */
export interface EngineFixOptions
  extends Omit<
      SettingOptions,
      "config" | "effort" | "etrace" | "failOn" | "instructions" | "language" | "minSeverity"
    >,
    Pick<FixerOptions, "observers" | "signal"> {
  /** Only these findings, by their ids or the starts of them. */
  ids?: string[] | undefined;
  /** Only this severity and above. */
  severity?: Severity | undefined;
  /** Also changes the working tree: every file or none. */
  apply?: boolean | undefined;
  presentation?: Presentation;
  /** Fills in the choice of a model when the review had none, or the provider changes. */
  modelDefaults?: ModelPreferences;
  /**
   * Given a folder that is removed even after a kill. A caller that owns its process makes it the
   * temporary folder, until the result is disposed of.
   */
  useTempFolder?: (folder: string) => Disposable;
}

export interface FixOutcome {
  /** What `fix.json` holds. The patch is left out of it, since its lines are not masked. */
  report: FixReport & { reviewId: string; applied: boolean };
  patch: Buffer;
  /** Why `apply` failed. It is not thrown, so that the patch that was paid for is not lost. */
  applyError?: unknown;
}
