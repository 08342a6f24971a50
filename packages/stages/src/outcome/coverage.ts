import type { Failure, FileCoverage, ReviewState } from "@revtrace/core";

/** Who read the change, as far as its outcome is concerned. */
export type ReadBy = "model" | "stand_in" | "analyzers" | "missing";

const CUT_REASON = "The diff holds only a part of its change.";
const UNREAD_REASONS: Record<Exclude<ReadBy, "model">, string> = {
  stand_in: "Only a stand-in for a model saw it",
  analyzers: "No model was asked for",
  missing: "No model is configured",
};

/** For each unit that no lens read whole, the reason. A retry's failure leaves the first read. */
export function failedUnits(
  state: Pick<ReviewState, "units" | "unitResults" | "failures">,
): Map<number, Failure> {
  const reported = new Set(state.unitResults.map((result) => result.index));
  const failed = new Map<number, Failure>();
  for (const failure of state.failures) {
    const { unit, stage, round, cause } = failure;
    if (unit === null || round > 0 || stage === "verify") continue;
    if (!failed.has(unit) || cause === "error") failed.set(unit, failure);
  }
  for (const { index: unit } of state.units) {
    if (reported.has(unit) || failed.has(unit)) continue;
    const message = "The unit's review never reported back.";
    failed.set(unit, { stage: "review", unit, round: 0, cause: "error", message });
  }
  return failed;
}

/** Replaces what was planned for each file with what happened to it. */
export function finalCoverage(
  { coverage, units, files }: Pick<ReviewState, "coverage" | "units" | "files">,
  failed: ReadonlyMap<number, Failure>,
  readBy: ReadBy,
): FileCoverage[] {
  const failureByPath = new Map(
    units.flatMap(({ index, parts }) => {
      const failure = failed.get(index);
      return failure ? parts.map(({ path }) => [path, failure] as const) : [];
    }),
  );
  const cut = new Set(files.filter((file) => file.cut).map(({ path }) => path));
  return coverage.map((file): FileCoverage => {
    if (cut.has(file.path)) return { ...file, coverage: "failed", reason: CUT_REASON };
    const failure = failureByPath.get(file.path);
    if (failure) return { ...file, coverage: "failed", reason: failure.message };
    if (file.coverage !== "reviewed" || readBy === "model") return file;
    return { ...file, coverage: "analyzed", reason: UNREAD_REASONS[readBy] };
  });
}
