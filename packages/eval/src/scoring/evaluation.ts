import type { ChangeResult, Configuration, Evaluation } from "../result.ts";
import { LINE_TOLERANCE } from "./place.ts";
import { hasFound, scoreChanges, totalUsage } from "./score.ts";

export interface Facts extends Pick<Evaluation, "labelsFile" | "judge" | "warnings"> {
  configurations: Configuration[];
  changes: ChangeResult[];
}

/**
 * A change counts only if every configuration scored it, so that all are measured on the same
 * work. One that scored nothing has no score, and takes no change from the other.
 */
export function summarizeTrials({ configurations, changes, ...facts }: Facts): Evaluation {
  const isScored = ({ trials }: ChangeResult, at: number): boolean =>
    trials[at]?.status === "scored";
  const working = [...configurations.keys()].filter((at) =>
    changes.some((change) => isScored(change, at)),
  );
  const counts = (change: ChangeResult): boolean =>
    working.length > 0 && working.every((at) => isScored(change, at));
  const counted = changes.filter(counts);
  const complete = working.length === configurations.length && counted.length === changes.length;

  return {
    schemaVersion: 1,
    status: complete ? "complete" : "incomplete",
    matchedBy: facts.judge ? "place_and_meaning" : "place",
    lineTolerance: LINE_TOLERANCE,
    ...facts,
    configurations: configurations.map((configuration, at) => ({
      ...configuration,
      score: scoreChanges(
        counted.flatMap(({ trials: { [at]: trial }, ...change }) =>
          trial?.status === "scored" ? { ...change, trial } : [],
        ),
      ),
      spent: totalUsage(changes.flatMap(({ trials }) => trials[at]?.usage ?? [])),
    })),
    overlap: working.length === 2 && counted.length > 0 ? countOverlap(counted) : null,
    changes: changes.map((change) => ({ ...change, counted: counts(change) })),
  };
}

function countOverlap(changes: readonly ChangeResult[]): Evaluation["overlap"] {
  const overlap = { both: 0, onlyA: 0, onlyB: 0, neither: 0 };
  for (const { expected, trials } of changes) {
    for (const label of expected.keys()) {
      const [byA, byB] = trials.map((trial) => hasFound(trial, label));
      if (byA) overlap[byB ? "both" : "onlyA"]++;
      else overlap[byB ? "onlyB" : "neither"]++;
    }
  }
  return overlap;
}
