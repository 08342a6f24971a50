import { InputError, messageOf, type Report, stoppedReport } from "@revtrace/core";
import { ForgeError } from "@revtrace/forge";

/** The report of a review that an error stopped. It never passes. */
export function toFailureReport(error: unknown): Report {
  if (error instanceof InputError) return stoppedReport("input_error", error.message);
  const what =
    error instanceof ForgeError ? "The change could not be read" : "Revtrace itself failed";
  return stoppedReport("reviewer_failed", `${what}: ${messageOf(error)}`);
}
