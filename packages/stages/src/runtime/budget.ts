import { type ModelDriver, type SettingNames, type TokenUsage, wordProblem } from "@revtrace/core";
import { formatCount, phrase, setting } from "@revtrace/core/internal";

export interface BudgetLimits {
  maxCostUsd?: number | undefined;
  maxTokens?: number | undefined;
}

export const DEFAULT_MAX_COST_USD = 2;
export const DEFAULT_MAX_TOKENS_WHEN_UNPRICED = 1_000_000;
/** A short answer with no reasoning: the least that a call is expected to take. */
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

/** What a budget was charged, lost and uncounted replies included. */
export interface Charged {
  tokens: number;
  /** Of the models whose price is known. */
  costUsd: number;
  /** A larger budget would have paid for more. */
  ranShort: boolean;
}

/** What one call asks of the budget. */
export interface Demand {
  /** The call is refused if even this can't be paid. */
  least: Spending;
  leastOutput: number;
  mostOutput: number;
  /** All that the call may cost, under this output limit. */
  atMost(outputTokens: number): Spending;
}

/** What is held back for a call in flight. Only the first `settle` or `forfeit` counts. */
export interface Hold {
  /** The output limit that the budget can pay for. */
  outputTokens: number;
  /** Why that is less than was asked for, if it is. */
  loweredBy: string | undefined;
  waited: boolean;
  settle(): void;
  /** Spends all of it, for a reply that was lost on its way. */
  forfeit(): void;
}

interface Held {
  least: Spending;
  most: Spending;
}

/**
 * What a run may spend. Each call reserves the most that it may cost, so that parallel calls can't
 * overspend. It waits while others hold the room, and only a call that is alone gets a lower limit.
 */
export class Budget {
  readonly warnings: string[] = [];
  readonly #maxCostUsd: number;
  readonly #maxTokens: number;
  readonly #names: SettingNames | undefined;
  #costUsd = 0;
  #tokens = 0;
  #lostReplies = 0;
  #ranShort = false;
  readonly #held = new Set<Held>();
  /** In order of arrival. Each says whether it is done waiting. */
  readonly #waiting: (() => boolean)[] = [];

  constructor(
    limits: BudgetLimits,
    drivers: readonly Pick<ModelDriver, "price" | "priceCaveat">[],
    names?: SettingNames,
  ) {
    this.#names = names;
    this.warnings.push(...drivers.flatMap(({ priceCaveat }) => priceCaveat ?? []));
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

  get spent(): Charged {
    return { tokens: this.#tokens, costUsd: this.#costUsd, ranShort: this.#ranShort };
  }

  /** The error for a call that it ended, or whose reply it cut off. */
  refuse(reason: string): BudgetError {
    this.#ranShort = true;
    return new BudgetError(reason);
  }

  canPay(more: Spending): boolean {
    return this.#explainMore(more) === undefined;
  }

  /** For work that is skipped unless the budget can pay this much more: why it can't, if it can't. */
  shortfall(more: Spending): string | undefined {
    const reason = this.#explainMore(more);
    if (reason) this.#ranShort = true;
    return reason;
  }

  /** How far the whole budget goes on the way from one amount to a larger one, from 0 to 1. */
  findPayableShare(low: Spending, high: Spending): number {
    const share = (from: number, to: number, limit: number): number =>
      to > limit ? (limit - from) / (to - from) : 1;
    return Math.min(
      share(low.tokens, high.tokens, this.#maxTokens),
      share(low.costUsd ?? 0, high.costUsd ?? 0, this.#maxCostUsd),
    );
  }

  /** Rejects with a `BudgetError` when no call in flight could leave enough. */
  reserve(demand: Demand): Promise<Hold> {
    return new Promise((resolve, reject) => {
      let waited = false;
      this.#waiting.push(() => {
        const refusal = this.#explain([demand.least]);
        if (refusal) {
          reject(this.refuse(refusal));
          return true;
        }
        const inFlight = [...this.#held].map(({ most }) => most);
        const loweredBy = this.#explain([demand.atMost(demand.mostOutput), ...inFlight]);
        if (loweredBy && inFlight.length > 0) return false;
        const outputTokens = loweredBy ? this.#findAffordableOutput(demand) : demand.mostOutput;
        const held = { least: demand.least, most: demand.atMost(outputTokens) };
        resolve({ outputTokens, loweredBy, waited, ...this.#hold(held) });
        return true;
      });
      this.#admit();
      waited = true;
    });
  }

  spend({ tokens, costUsd }: Spending): void {
    this.#tokens += tokens;
    this.#costUsd += costUsd ?? 0;
  }

  #admit(): void {
    while (this.#waiting[0]?.()) this.#waiting.shift();
  }

  #hold(held: Held): Pick<Hold, "settle" | "forfeit"> {
    this.#held.add(held);
    const settle = (): void => {
      this.#held.delete(held);
      this.#admit();
    };
    const forfeit = (): void => {
      if (!this.#held.has(held)) return;
      this.#lostReplies++;
      this.spend(held.most);
      settle();
    };
    return { settle, forfeit };
  }

  /** By bisection, since a price may rise in steps. */
  #findAffordableOutput({ leastOutput, mostOutput, atMost }: Demand): number {
    let [low, high] = [Math.min(leastOutput, mostOutput), mostOutput];
    while (high - low > 1) {
      const middle = Math.floor((low + high) / 2);
      if (this.#explain([atMost(middle)])) high = middle;
      else low = middle;
    }
    return low;
  }

  /** Calls in flight count as short ones. */
  #explainMore(more: Spending): string | undefined {
    return this.#explain([more, ...[...this.#held].map(({ least }) => least)]);
  }

  #explain(more: readonly Spending[]): string | undefined {
    const tokens = more.reduce((sum, each) => sum + each.tokens, this.#tokens);
    const costUsd = more.reduce((sum, each) => sum + (each.costUsd ?? 0), this.#costUsd);
    if (tokens <= this.#maxTokens && costUsd <= this.#maxCostUsd) return undefined;
    const [limit, name] =
      tokens > this.#maxTokens
        ? [formatCount(this.#maxTokens, "token"), setting.maxTokens]
        : [`$${this.#maxCostUsd}`, setting.maxCostUsd];
    const lost =
      this.#lostReplies > 0 ? ", counting in full each reply that timed out or broke off" : "";
    return wordProblem(
      phrase`The budget of ${limit} ran out${lost}. Raise it with ${name}.`,
      this.#names,
    );
  }
}
