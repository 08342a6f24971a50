import type { ReviewState } from "@revtrace/core";
import type { Failure } from "@revtrace/core/internal";
import { failedUnits, finalCoverage, type ReadBy } from "../outcome/coverage.ts";
import { decideOutcome } from "../outcome/status.ts";
import type { Run, RunContext, StageBody } from "../run.ts";
import { toFailure } from "../run.ts";

export const validateStage: StageBody<ReviewState> = (state, { services, run }) => {
  const { settings, missingModelAdvice = "" } = services;
  const readBy = decideReadBy({ services, run });
  const failed = failedUnits(state);
  const coverage = finalCoverage(state, failed, readBy);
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
  return {
    coverage,
    outcome: decideOutcome(facts),
    ...(faults.length > 0 && { failures: faults }),
  };
};

function findUnreportedFaults({ failures }: ReviewState, run: Run): Failure[] {
  return [...run.runLog.faults]
    .map((error) => toFailure(error, { stage: "validate", unit: null, round: 0 }, run))
    .filter((fault) => !failures.some(({ message }) => message.includes(fault.message)))
    .map((fault) => ({ ...fault, message: `A part of the review failed: ${fault.message}` }));
}

export function decideReadBy({ services, run: { models } }: RunContext): ReadBy {
  if (!models) return services.missingModelAdvice === undefined ? "analyzers" : "missing";
  return models.drivers.some(([, { standIn }]) => standIn) ? "stand_in" : "model";
}
