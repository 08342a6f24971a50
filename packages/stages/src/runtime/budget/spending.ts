import type { ModelDriver, TokenUsage } from "@revtrace/core";

/** A short answer with no reasoning: the least that a call is expected to take. */
const TYPICAL_REPLY_TOKENS = 300;

export function expectedUsage(
  inputTokens: number,
  outputTokens = TYPICAL_REPLY_TOKENS,
): TokenUsage {
  return { inputTokens, outputTokens, cachedTokens: null, cacheWriteTokens: null };
}

export interface Spending {
  tokens: number;
  /** Null when the price is unknown. */
  costUsd: number | null;
}

export function toSpending(usage: TokenUsage, driver: Pick<ModelDriver, "price">): Spending {
  return { tokens: usage.inputTokens + usage.outputTokens, costUsd: driver.price(usage) };
}
