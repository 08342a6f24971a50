import type { ReviewState } from "@revtrace/core";
import type { Failure } from "@revtrace/core/internal";
import { failedUnits, finalCoverage, type ReadBy } from "../outcome/coverage.ts";
import { decideOutcome } from "../outcome/status.ts";
import type { Resources, StageBody, StageTools } from "../run.ts";

export const validateStage: StageBody<ReviewState> = (state, tools) => {
  const { settings, missingModelAdvice = "" } = tools.services;
  const readBy = decideReadBy(tools);
  const failed = failedUnits(state);
  const coverage = finalCoverage(state, failed, readBy);
  const faults = findUnreportedFaults(state, tools);
  const failures = [...state.failures, ...faults];
  const facts = { ...state, failures, coverage, failed, readBy, missingModelAdvice };
  const outcome = decideOutcome({ ...facts, failOn: settings.failOn });
  return { coverage, outcome, ...(faults.length > 0 && { failures: faults }) };
};

function findUnreportedFaults({ failures }: ReviewState, { run, fail }: StageTools): Failure[] {
  return Array.from(run.runLog.faults, fail)
    .filter((fault) => !failures.some(({ message }) => message.includes(fault.message)))
    .map((fault) => ({ ...fault, message: `A part of the review failed: ${fault.message}` }));
}

export function decideReadBy({ services, run: { models } }: Resources): ReadBy {
  if (!models) return services.missingModelAdvice === undefined ? "analyzers" : "missing";
  return models.drivers.some(([, { standIn }]) => standIn) ? "stand_in" : "model";
}
