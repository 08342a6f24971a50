import type { Charged } from "@revtrace/stages/internal";

/** Infinity where there is no limit. */
export interface Amount {
  costUsd: number;
  tokens: number;
}

/** What one part of the work may spend. */
export interface Allowance extends Amount {
  /** It is less than a part usually gets, since the whole budget is nearly spent. */
  isReduced: boolean;
}

/** Of what is left. A part admits its last call on an estimate, which the rest must cover. */
const SHARE_ALLOWED = 0.75;

/**
 * One budget for many parts, such as reviews. Each holds back all that it may spend, and waits
 * while others hold the room. So only a part that runs alone can be cut short.
 */
export class Ledger {
  readonly limit: Amount;
  readonly #usual: Amount;
  readonly #spent: Amount = { costUsd: 0, tokens: 0 };
  readonly #running = new Set<Promise<unknown>>();

  constructor(limit: Amount, forEachPart: Amount) {
    this.limit = limit;
    this.#usual = forEachPart;
  }

  get spent(): Amount {
    return { ...this.#spent };
  }

  /** How many parts could each get their usual allowance at once. */
  get room(): number {
    const count = (key: keyof Amount): number =>
      this.limit[key] === Infinity ? Infinity : this.#left(key) / this.#usual[key];
    return Math.floor(Math.min(count("costUsd"), count("tokens")));
  }

  async spend<T extends { spent: Charged }>(
    part: (allowance: Allowance) => Promise<T>,
  ): Promise<T> {
    while (this.#running.size > 0 && this.#running.size >= this.room) {
      await Promise.race(this.#running);
    }
    const allow = (key: keyof Amount): number =>
      Math.min(this.#usual[key], SHARE_ALLOWED * this.#left(key));
    const allowance = { costUsd: allow("costUsd"), tokens: allow("tokens") };
    const isReduced =
      allowance.costUsd < this.#usual.costUsd || allowance.tokens < this.#usual.tokens;
    const work = part({ ...allowance, isReduced }).then((made) => {
      this.#spent.costUsd += made.spent.costUsd;
      this.#spent.tokens += made.spent.tokens;
      return made;
    });
    const ended: Promise<unknown> = work.catch(() => {}).then(() => this.#running.delete(ended));
    this.#running.add(ended);
    return work;
  }

  #left(key: keyof Amount): number {
    return Math.max(0, this.limit[key] - this.#spent[key]);
  }
}
