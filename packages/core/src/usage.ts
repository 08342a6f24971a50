import type { ModelCall } from "./artifact.ts";
import type { Usage } from "./report.ts";

/** A total is null if any call's amount is unknown. A request that got no reply counts as zero. */
export function usageOfCalls(calls: readonly ModelCall[]): Usage {
  const answered = calls.filter((call) => call.reply !== null);
  const sumAmounts = (readAmount: (call: ModelCall) => number | null | undefined): number | null =>
    calls.length > 0 && answered.length === 0 ? null : sumOrUnknown(answered.map(readAmount));
  return {
    calls: calls.length,
    inputTokens: sumAmounts((call) => call.usage?.inputTokens),
    outputTokens: sumAmounts((call) => call.usage?.outputTokens),
    cachedTokens: sumAmounts((call) => call.usage?.cachedTokens),
    costUsd: sumAmounts((call) => call.costUsd),
  };
}

export function sumOrUnknown(amounts: readonly (number | null | undefined)[]): number | null {
  return amounts.reduce<number | null>(
    (sum, amount) => (sum === null || amount == null ? null : sum + amount),
    0,
  );
}

export type Spent = Pick<Usage, "inputTokens" | "outputTokens" | "costUsd">;

export function sumSpent(all: readonly Spent[]): Spent {
  return {
    inputTokens: sumOrUnknown(all.map((each) => each.inputTokens)),
    outputTokens: sumOrUnknown(all.map((each) => each.outputTokens)),
    costUsd: sumOrUnknown(all.map((each) => each.costUsd)),
  };
}
