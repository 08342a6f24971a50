import type { ModelCall, StageResult, StageSummary, Usage } from "@revtrace/core";

/** A sum with an unknown part is unknown. A request that got no reply took no tokens. */
export function usageOfCalls(calls: readonly ModelCall[]): Usage {
  const answered = calls.filter((call) => call.reply !== null);
  const sumOf = (amountOf: (call: ModelCall) => number | null | undefined): number | null =>
    calls.length > 0 && answered.length === 0 ? null : sumOrUnknown(answered.map(amountOf));
  return {
    calls: calls.length,
    inputTokens: sumOf((call) => call.usage?.inputTokens),
    outputTokens: sumOf((call) => call.usage?.outputTokens),
    cachedTokens: sumOf((call) => call.usage?.cachedTokens),
    costUsd: sumOf((call) => call.costUsd),
  };
}

export function sumOrUnknown(amounts: readonly (number | null | undefined)[]): number | null {
  return amounts.reduce<number | null>(
    (sum, amount) => (sum === null || amount == null ? null : sum + amount),
    0,
  );
}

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
