import type { ModelCall } from "./artifact.ts";
import type { Usage } from "./report.ts";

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
