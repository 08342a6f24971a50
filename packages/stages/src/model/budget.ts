import type { ModelDriver, TokenUsage } from "@revtrace/core";
import { count } from "../wording.ts";

export interface BudgetLimits {
  maxCostUsd?: number | undefined;
  maxTokens?: number | undefined;
}

const DEFAULT_MAX_COST_USD = 2;
const DEFAULT_MAX_TOKENS_WHEN_UNPRICED = 1_000_000;
/** What a reply is taken to cost until it arrives. */
const TYPICAL_REPLY_TOKENS = 300;

export class BudgetError extends Error {
  override readonly name = "BudgetError";
}

export function expectedUsage(
  inputTokens: number,
  outputTokens = TYPICAL_REPLY_TOKENS,
): TokenUsage {
  return { inputTokens, outputTokens, cachedTokens: null, cacheWriteTokens: null };
}

/** What a run may spend. A call counts from its start, so calls in flight can't share one remainder. */
export class Budget {
  readonly warnings: string[] = [];
  readonly #price: ModelDriver["price"];
  readonly #maxCostUsd: number;
  readonly #maxTokens: number;
  #costUsd = 0;
  #tokens = 0;

  constructor(limits: BudgetLimits, driver: Pick<ModelDriver, "price">) {
    this.#price = (usage) => driver.price(usage);
    const priced = driver.price(expectedUsage(1)) !== null;
    this.#maxCostUsd = limits.maxCostUsd ?? DEFAULT_MAX_COST_USD;
    this.#maxTokens = limits.maxTokens ?? (priced ? Infinity : DEFAULT_MAX_TOKENS_WHEN_UNPRICED);
    if (!priced && limits.maxCostUsd !== undefined) {
      this.warnings.push(
        `The model's price is unknown, so --max-cost can't apply. The run is capped at ${count(this.#maxTokens, "token")} instead; set that with --max-tokens.`,
      );
    }
  }

  /** Why the budget can't pay for this much more, if it can't. */
  shortfall(usage: TokenUsage, costUsd = this.#price(usage)): string | undefined {
    if (this.#tokens + usage.inputTokens + usage.outputTokens > this.#maxTokens) {
      return `The budget of ${count(this.#maxTokens, "token")} ran out. Raise it with --max-tokens.`;
    }
    if (this.#costUsd + (costUsd ?? 0) > this.#maxCostUsd) {
      return `The budget of $${this.#maxCostUsd} ran out. Raise it with --max-cost.`;
    }
    return undefined;
  }

  /** Holds the expected usage back until the returned function releases it. */
  reserve(expected: TokenUsage): () => void {
    const shortfall = this.shortfall(expected);
    if (shortfall) throw new BudgetError(shortfall);
    this.#add(expected, 1);
    return () => this.#add(expected, -1);
  }

  spend(usage: TokenUsage): void {
    this.#add(usage, 1);
  }

  #add(usage: TokenUsage, sign: 1 | -1): void {
    this.#tokens += sign * (usage.inputTokens + usage.outputTokens);
    this.#costUsd += sign * (this.#price(usage) ?? 0);
  }
}
