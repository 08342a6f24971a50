import type { StageResult, StageSummary } from "@revtrace/core";
import { STAGE_NAMES, usageOfCalls } from "@revtrace/core/internal";

/** One row for each stage, in the order of the graph. */
export function summariseStages(results: readonly StageResult[]): StageSummary[] {
  return [...Map.groupBy(results, (result) => result.stage)]
    .sort(([a], [b]) => rankStage(a) - rankStage(b) || a.localeCompare(b, "en"))
    .map(([name, ofStage]) => ({
      name,
      latencyMs: busyTime(ofStage),
      ...usageOfCalls(ofStage.flatMap((result) => result.calls)),
    }));
}

/** A team's own lenses follow the built-in ones. */
function rankStage(stage: string): number {
  const rank = (STAGE_NAMES as readonly string[]).indexOf(stage);
  return rank < 0 ? STAGE_NAMES.indexOf("security") + 0.5 : rank;
}

/** Units overlap, so their times are not added: a moment counts once. */
function busyTime(results: readonly StageResult[]): number {
  let total = 0;
  let countedUntil = 0;
  for (const { startedAt, latencyMs } of results.toSorted((a, b) => a.startedAt - b.startedAt)) {
    total += Math.max(startedAt + latencyMs - Math.max(startedAt, countedUntil), 0);
    countedUntil = Math.max(countedUntil, startedAt + latencyMs);
  }
  return total;
}
