import { type ModelCall, type ModelDriver, type SettingNames, wordProblem } from "@revtrace/core";
import { formatCount, phrase, setting } from "@revtrace/core/internal";
import { expectedUsage, type Spending, toSpending } from "./spending.ts";

export interface BudgetLimits {
  maxCostUsd?: number | undefined;
  maxTokens?: number | undefined;
}

export const DEFAULT_MAX_COST_USD = 2;
export const DEFAULT_MAX_TOKENS_WHEN_UNPRICED = 1_000_000;

export class BudgetError extends Error {
  override readonly name = "BudgetError";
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

/** What is held back for a call in flight. */
export interface Hold {
  /** The output limit that the budget can pay for. */
  outputTokens: number;
  /** Why that is less than was asked for, if it is. */
  loweredBy: string | undefined;
  waited: boolean;
  release(): void;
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
  readonly #caveats: string[];
  readonly #maxCostUsd: number;
  readonly #maxTokens: number;
  readonly #names: SettingNames | undefined;
  #costUsd = 0;
  #tokens = 0;
  #lostReplies = 0;
  #ranShort = false;
  /** By request, what an interrupted run spent on calls that are yet to be played back. */
  readonly #owed = new Map<string, Spending[]>();
  readonly #held = new Set<Held>();
  /** In order of arrival. Each says whether it is done waiting. */
  readonly #waiting: (() => boolean)[] = [];

  constructor(
    limits: BudgetLimits,
    drivers: readonly Pick<ModelDriver, "price" | "priceCaveat">[],
    names?: SettingNames,
  ) {
    this.#names = names;
    this.#caveats = drivers.flatMap(({ priceCaveat }) => priceCaveat ?? []);
    const priced = drivers.every((driver) => driver.price(expectedUsage(1)) !== null);
    this.#maxCostUsd = limits.maxCostUsd ?? DEFAULT_MAX_COST_USD;
    this.#maxTokens = limits.maxTokens ?? (priced ? Infinity : DEFAULT_MAX_TOKENS_WHEN_UNPRICED);
    if (!priced && limits.maxCostUsd !== undefined) {
      this.#caveats.push(
        wordProblem(
          phrase`A model's price is unknown, so ${setting.maxCostUsd} can't apply to it. The run is capped at ${formatCount(this.#maxTokens, "token")} instead; set that with ${setting.maxTokens}.`,
          names,
        ),
      );
    }
  }

  get warnings(): string[] {
    if (this.#lostReplies === 0) return this.#caveats;
    const attempts = formatCount(this.#lostReplies, "attempt");
    return [
      ...this.#caveats,
      `The cost and tokens count ${attempts} that timed out or broke off at the most that the provider may charge, so your bill may be lower.`,
    ];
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
    return this.#findShortfallWithHeld(more) === undefined;
  }

  /** For work that is skipped unless the budget can pay this much more: why it can't, if it can't. */
  shortfall(more: Spending): string | undefined {
    const reason = this.#findShortfallWithHeld(more);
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

  /**
   * Keeps new calls from spending what these stored ones will be charged. A `shortfall` leaves them
   * out, so that a resumed run decides as the first one did.
   */
  setAside(calls: readonly ModelCall[]): void {
    for (const { requestDigest, usage, costUsd, lost = [] } of calls) {
      const charges = [...lost, ...(usage ? [{ usage, costUsd }] : [])];
      const amounts = charges.map((one) => toSpending(one.usage, { price: () => one.costUsd }));
      this.#owed.set(requestDigest, [...(this.#owed.get(requestDigest) ?? []), ...amounts]);
    }
  }

  /** The stored calls with this request have now been charged. */
  notePlayedBack(requestDigest: string): void {
    this.#owed.delete(requestDigest);
  }

  /** Rejects with a `BudgetError` when no call in flight could leave enough. */
  reserve(demand: Demand): Promise<Hold> {
    return new Promise((resolve, reject) => {
      let waited = false;
      this.#waiting.push(() => {
        const owed = [...this.#owed.values()].flat();
        const refusal = this.#findShortfall([demand.least, ...owed]);
        if (refusal) {
          reject(this.refuse(refusal));
          return true;
        }
        const inFlight = [...this.#held].map(({ most }) => most);
        const loweredBy = this.#findShortfall([
          demand.atMost(demand.mostOutput),
          ...inFlight,
          ...owed,
        ]);
        if (loweredBy && inFlight.length > 0) return false;
        const outputTokens = loweredBy
          ? this.#findAffordableOutput(demand, owed)
          : demand.mostOutput;
        const held = { least: demand.least, most: demand.atMost(outputTokens) };
        resolve({ outputTokens, loweredBy, waited, release: this.#hold(held) });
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

  /** For a reply that was lost on its way. */
  forfeit(most: Spending): void {
    this.#lostReplies++;
    this.spend(most);
  }

  #admit(): void {
    while (this.#waiting[0]?.()) this.#waiting.shift();
  }

  #hold(held: Held): Hold["release"] {
    this.#held.add(held);
    return () => {
      this.#held.delete(held);
      this.#admit();
    };
  }

  /** By bisection, since a price may rise in steps. */
  #findAffordableOutput({ leastOutput, mostOutput, atMost }: Demand, owed: Spending[]): number {
    let [low, high] = [Math.min(leastOutput, mostOutput), mostOutput];
    while (high - low > 1) {
      const middle = Math.floor((low + high) / 2);
      if (this.#findShortfall([atMost(middle), ...owed])) high = middle;
      else low = middle;
    }
    return low;
  }

  /** Calls in flight count as short ones. */
  #findShortfallWithHeld(more: Spending): string | undefined {
    return this.#findShortfall([more, ...[...this.#held].map(({ least }) => least)]);
  }

  /** Which limit this much more would pass, in words for the user. */
  #findShortfall(more: readonly Spending[]): string | undefined {
    const tokens = more.reduce((sum, each) => sum + each.tokens, this.#tokens);
    const costUsd = more.reduce((sum, each) => sum + (each.costUsd ?? 0), this.#costUsd);
    if (tokens <= this.#maxTokens && costUsd <= this.#maxCostUsd) return undefined;
    const [limit, name] =
      tokens > this.#maxTokens
        ? [formatCount(this.#maxTokens, "token"), setting.maxTokens]
        : [`$${Number(this.#maxCostUsd.toPrecision(6))}`, setting.maxCostUsd];
    const lost =
      this.#lostReplies > 0 ? ", counting in full each reply that timed out or broke off" : "";
    return wordProblem(
      phrase`The budget of ${limit} ran out${lost}. Raise it with ${name}.`,
      this.#names,
    );
  }
}
