import { type ModelDriver, type SettingNames, type TokenUsage, wordProblem } from "@revtrace/core";
import { formatCount, phrase, setting } from "@revtrace/core/internal";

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

export interface Spending {
  tokens: number;
  /** Null when the price is unknown. */
  costUsd: number | null;
}

export function toSpending(usage: TokenUsage, driver: Pick<ModelDriver, "price">): Spending {
  return { tokens: usage.inputTokens + usage.outputTokens, costUsd: driver.price(usage) };
}

/**
 * What a run may spend. Each call reserves its cost when it starts, so that parallel calls can't
 * overspend.
 */
export class Budget {
  readonly warnings: string[] = [];
  readonly #maxCostUsd: number;
  readonly #maxTokens: number;
  readonly #names: SettingNames | undefined;
  #costUsd = 0;
  #tokens = 0;

  constructor(
    limits: BudgetLimits,
    drivers: readonly Pick<ModelDriver, "price">[],
    names?: SettingNames,
  ) {
    this.#names = names;
    const priced = drivers.every((driver) => driver.price(expectedUsage(1)) !== null);
    this.#maxCostUsd = limits.maxCostUsd ?? DEFAULT_MAX_COST_USD;
    this.#maxTokens = limits.maxTokens ?? (priced ? Infinity : DEFAULT_MAX_TOKENS_WHEN_UNPRICED);
    if (!priced && limits.maxCostUsd !== undefined) {
      this.warnings.push(
        wordProblem(
          phrase`A model's price is unknown, so ${setting.maxCostUsd} can't apply to it. The run is capped at ${formatCount(this.#maxTokens, "token")} instead; set that with ${setting.maxTokens}.`,
          names,
        ),
      );
    }
  }

  /** Why the budget can't pay for this much more, if it can't. */
  shortfall({ tokens, costUsd }: Spending): string | undefined {
    if (this.#tokens + tokens > this.#maxTokens) {
      return wordProblem(
        phrase`The budget of ${formatCount(this.#maxTokens, "token")} ran out. Raise it with ${setting.maxTokens}.`,
        this.#names,
      );
    }
    if (this.#costUsd + (costUsd ?? 0) > this.#maxCostUsd) {
      return wordProblem(
        phrase`The budget of $${this.#maxCostUsd} ran out. Raise it with ${setting.maxCostUsd}.`,
        this.#names,
      );
    }
    return undefined;
  }

  /** Holds the amount back until the returned function releases it. */
  reserve(expected: Spending): () => void {
    const shortfall = this.shortfall(expected);
    if (shortfall) throw new BudgetError(shortfall);
    this.spend(expected);
    return () => this.spend({ tokens: -expected.tokens, costUsd: -(expected.costUsd ?? 0) });
  }

  spend({ tokens, costUsd }: Spending): void {
    this.#tokens += tokens;
    this.#costUsd += costUsd ?? 0;
  }
}
