import { type StageResult, type StageSummary, usageOfCalls } from "@revtrace/core";

/** One row for each stage, in the order given. */
export function summariseStages(
  results: readonly StageResult[],
  order: readonly string[],
): StageSummary[] {
  return [...Map.groupBy(results, (result) => result.stage)]
    .sort(([a], [b]) => order.indexOf(a) - order.indexOf(b))
    .map(([name, ofStage]) => ({
      name,
      latencyMs: busyTime(ofStage),
      ...usageOfCalls(ofStage.flatMap((result) => result.calls)),
    }));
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
