import type { FileCoverage, ReviewState } from "@revtrace/core";
import type { Failure } from "@revtrace/core/internal";
import { EXEMPTION_ADVICE } from "../../change/classify.ts";
import { findSampledPaths } from "../../change/views.ts";

/** Who read the change, as far as its outcome is concerned. */
export type ReadBy = "model" | "stand_in" | "analyzers" | "missing";

const CUT_REASON = "The diff holds only a part of its change.";
const UNREAD_REASONS: Record<Exclude<ReadBy, "model">, string> = {
  stand_in: "Only a stand-in for a model saw it",
  analyzers: "No model was asked for",
  missing: "No model is configured",
};

export const SAMPLE_REASON = "Large data, of which a model read only a sample";

/** For each unit that no lens read whole, the reason. A retry's failure leaves the first read. */
export function failedUnits(
  state: Pick<ReviewState, "units" | "unitResults" | "failures">,
): Map<number, Failure> {
  const reported = new Set(state.unitResults.map((result) => result.index));
  const failed = new Map<number, Failure>();
  for (const failure of state.failures) {
    const { unit, stage, round, cause } = failure;
    if (unit === null || round > 0 || stage === "verify" || cause === "unreadable") continue;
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
  { coverage, units, files, views }: Pick<ReviewState, "coverage" | "units" | "files" | "views">,
  failed: ReadonlyMap<number, Failure>,
  readBy: ReadBy,
): FileCoverage[] {
  const failureByPath = new Map(
    units.flatMap(({ index, parts, deferred }) => {
      const failure = failed.get(index);
      if (!failure) return [];
      const isTooCostly = failure.cause === "budget" && deferred !== undefined;
      const reason = isTooCostly ? `${failure.message} ${EXEMPTION_ADVICE}` : failure.message;
      return parts.map(({ path }) => [path, reason] as const);
    }),
  );
  const cut = new Set(files.filter((file) => file.cut).map(({ path }) => path));
  const sampled = findSampledPaths(views);
  return coverage.map((file): FileCoverage => {
    if (cut.has(file.path)) return { ...file, coverage: "failed", reason: CUT_REASON };
    const failure = failureByPath.get(file.path);
    if (failure) return { ...file, coverage: "failed", reason: failure };
    if (sampled.has(file.path) && file.coverage !== "failed" && readBy === "model") {
      return { ...file, coverage: "analyzed", reason: SAMPLE_REASON };
    }
    if (file.coverage !== "reviewed" || readBy === "model") return file;
    return { ...file, coverage: "analyzed", reason: UNREAD_REASONS[readBy] };
  });
}
