import { setTimeout as sleep } from "node:timers/promises";

/** The strictest common limit is one request a second. */
const SPACING_MS = 1100;
const SPACED_FOR_MS = 10_000;

export interface Pause {
  /** Epoch milliseconds. */
  until: number;
  reason: string;
}

/** By the server's address, for as long as any call is using it. */
const PACES = new Map<string, Pace>();

/** When requests to one server may start. All calls to it share one, so they slow down together. */
export class Pace {
  /** How many requests the server has answered. */
  answers = 0;
  #calls = 0;
  #pause: Pause = { until: 0, reason: "" };
  #spacedUntil = 0;

  static async share<T>(address: string, call: (pace: Pace) => Promise<T>): Promise<T> {
    const pace = PACES.get(address) ?? new Pace();
    PACES.set(address, pace);
    pace.#calls += 1;
    try {
      return await call(pace);
    } finally {
      if (--pace.#calls === 0) PACES.delete(address);
    }
  }

  pause(ms: number, reason: string): void {
    const until = Date.now() + ms;
    if (until > this.#pause.until) this.#pause = { until, reason };
  }

  /** After the pause, requests start one by one for a while, or they would all be refused again. */
  spaceOut(): void {
    this.#spacedUntil = this.#pause.until + SPACED_FOR_MS;
  }

  /** Resolves when the next request may start, which is no sooner than the caller's `own` pause. */
  async takeTurn(
    own: Pause | undefined,
    signal: AbortSignal | undefined,
    onWait: (wait: { ms: number; reason: string }) => void,
  ): Promise<void> {
    for (;;) {
      const { until, reason } = own && own.until > this.#pause.until ? own : this.#pause;
      const ms = until - Date.now();
      if (ms <= 0) break;
      onWait({ ms, reason });
      // A timer may fire a millisecond early.
      await sleep(ms + 1, undefined, { signal }).catch(() => signal?.throwIfAborted());
    }
    if (Date.now() < this.#spacedUntil) this.pause(SPACING_MS, this.#pause.reason);
  }
}
