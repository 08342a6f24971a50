import type { ModelCall } from "./artifact.ts";
import type { Usage } from "./report.ts";

type Charge = Pick<ModelCall, "usage" | "costUsd">;

/** A total is null if any reply's amount is unknown. A request that was refused counts as zero. */
export function usageOfCalls(calls: readonly ModelCall[]): Usage {
  const charges = calls.flatMap((call): Charge[] => [
    ...(call.reply ? [call] : []),
    ...(call.lost ?? []),
  ]);
  const sumAmounts = (readAmount: (charge: Charge) => number | null | undefined): number | null =>
    calls.length > 0 && charges.length === 0 ? null : sumOrUnknown(charges.map(readAmount));
  return {
    calls: calls.length,
    inputTokens: sumAmounts(({ usage }) => usage?.inputTokens),
    outputTokens: sumAmounts(({ usage }) => usage?.outputTokens),
    cachedTokens: sumAmounts(({ usage }) => usage?.cachedTokens),
    costUsd: sumAmounts(({ costUsd }) => costUsd),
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
