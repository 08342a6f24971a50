import type { Failure, ReviewState } from "@revtrace/core";
import { failedUnits, finalCoverage, type ReadBy } from "../outcome/coverage.ts";
import { outcomeOf } from "../outcome/status.ts";
import type { Reader, Run, StageBody } from "../run.ts";
import { failureOf } from "./failure.ts";

export const validateStage: StageBody<ReviewState> = (state, { run }) => {
  const { reader, settings } = run;
  const readBy = readByOf(reader);
  const failed = failedUnits(state);
  const coverage = finalCoverage(state, failed, readBy);
  const missingModelAdvice = reader.kind === "missing" ? reader.advice : "";
  const faults = findUnreportedFaults(state, run);
  const failures = [...state.failures, ...faults];
  const facts = {
    ...state,
    failures,
    coverage,
    failed,
    readBy,
    missingModelAdvice,
    failOn: settings.failOn,
  };
  return { coverage, outcome: outcomeOf(facts), ...(faults.length > 0 && { failures: faults }) };
};

function findUnreportedFaults({ failures }: ReviewState, run: Run): Failure[] {
  return [...run.journal.faults]
    .map((error) => failureOf(error, { stage: "validate", unit: null, round: 0 }, run))
    .filter((fault) => !failures.some(({ message }) => message.includes(fault.message)))
    .map((fault) => ({ ...fault, message: `A part of the review failed: ${fault.message}` }));
}

export function readByOf(reader: Reader): ReadBy {
  const standsIn =
    reader.kind === "model" && reader.panel.drivers.some(([, { standIn }]) => standIn);
  return standsIn ? "stand_in" : reader.kind;
}
