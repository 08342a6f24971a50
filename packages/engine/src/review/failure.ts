import {
  InputError,
  type Report,
  type SettingNames,
  stoppedReport,
  wordError,
} from "@revtrace/core";
import { ForgeError } from "@revtrace/forge";

/** The report of a review that an error stopped. It never passes. */
export function toFailureReport(error: unknown, names: SettingNames): Report {
  const message = wordError(error, names);
  if (error instanceof InputError) return stoppedReport("input_error", message);
  const what =
    error instanceof ForgeError ? "The change could not be read" : "Revtrace itself failed";
  return stoppedReport("reviewer_failed", `${what}: ${message}`);
}
