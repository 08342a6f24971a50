import {
  InputError,
  type RunDetail,
  runDetailOf,
  type SettingNames,
  stoppedReport,
  wordError,
} from "@revtrace/core";
import { ForgeError } from "@revtrace/forge";

/** The one way in which an error outside the pipeline becomes a review's result. It never passes. */
export function toFailedRun(error: unknown, names: SettingNames): RunDetail {
  const message = wordError(error, names);
  if (error instanceof InputError) return runDetailOf(stoppedReport("input_error", message), []);
  const what =
    error instanceof ForgeError ? "The change could not be read" : "Revtrace itself failed";
  return runDetailOf(stoppedReport("reviewer_failed", `${what}: ${message}`), []);
}
