import type { ReviewState } from "@revtrace/core";
import { failedUnits, finalCoverage, type ReadBy } from "../outcome/coverage.ts";
import { outcomeOf } from "../outcome/status.ts";
import type { Reader, StageBody } from "../run.ts";

export const validateStage: StageBody<ReviewState> = (state, { run: { reader, settings } }) => {
  const readBy = readByOf(reader);
  const failed = failedUnits(state);
  const coverage = finalCoverage(state, failed, readBy);
  const missingModelAdvice = reader.kind === "missing" ? reader.advice : "";
  const facts = { ...state, coverage, failed, readBy, missingModelAdvice, failOn: settings.failOn };
  return { coverage, outcome: outcomeOf(facts) };
};

export function readByOf(reader: Reader): ReadBy {
  const standsIn =
    reader.kind === "model" && reader.panel.drivers.some(([, { standIn }]) => standIn);
  return standsIn ? "stand_in" : reader.kind;
}
