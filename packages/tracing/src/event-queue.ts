import { AsyncLocalStorage } from "node:async_hooks";
import { setImmediate } from "node:timers/promises";

/** How long synchronous observers may run before the graph and the timers get a turn. */
const SLICE_MS = 5;

/** The calls that hand one event to each of its observers. */
export type Delivery = (() => unknown)[];

/** Delivers one invocation's events in order, off the graph's path. */
export class EventQueue {
  /** Observers run in the context of whoever invoked the graph, never in a node's. */
  readonly #inCallersContext = AsyncLocalStorage.snapshot();
  readonly #busyQueues: Set<EventQueue>;
  readonly #onError: (error: unknown) => void;
  #tail: Promise<void> = Promise.resolve();
  #undelivered = 0;
  #sliceEndsAt = 0;
  readonly #dropped = Promise.withResolvers<number>();
  #isDropped = false;
  #isOverdue = false;
  #isClosed = false;

  /** The queue keeps itself in `busyQueues` for as long as it holds events. */
  constructor(busyQueues: Set<EventQueue>, onError: (error: unknown) => void) {
    this.#busyQueues = busyQueues;
    this.#onError = onError;
  }

  get undelivered(): number {
    return this.#undelivered;
  }

  /** Resolves to 0 when the events queued so far are delivered, or to how many were dropped. */
  get settled(): Promise<number> {
    return Promise.race([this.#tail.then(() => 0), this.#dropped.promise]);
  }

  /** Its invocation has ended. */
  close(): void {
    this.#isClosed = true;
  }

  /** A drain gave up on its events. */
  markOverdue(): void {
    this.#isOverdue = this.#undelivered > 0;
  }

  /** An invocation that still runs keeps its events, so that they stay in pairs. */
  dropIfOverdue(): void {
    if (!this.#isOverdue || !this.#isClosed) return;
    this.#isDropped = true;
    this.#busyQueues.delete(this);
    this.#dropped.resolve(this.#undelivered);
  }

  push(delivery: Delivery): void {
    if (delivery.length === 0 || this.#isDropped) return;
    if (this.#undelivered++ === 0) this.#sliceEndsAt = 0;
    this.#busyQueues.add(this);
    this.#tail = this.#tail.then(() => this.#deliver(delivery));
  }

  async #deliver(delivery: Delivery): Promise<void> {
    if (performance.now() >= this.#sliceEndsAt) {
      await setImmediate();
      this.#sliceEndsAt = performance.now() + SLICE_MS;
    }
    for (const call of delivery) {
      if (this.#isDropped) return;
      try {
        await this.#inCallersContext(call);
      } catch (error) {
        this.#onError(error);
      }
    }
    if (--this.#undelivered > 0) return;
    this.#busyQueues.delete(this);
    this.#isOverdue = false;
  }
}

/** Waits for the events queued so far, and returns how many were left when the time ran out. */
export async function drainQueues(queues: Set<EventQueue>, timeoutMs: number): Promise<number> {
  const awaited = [...queues];
  const timeout = Promise.withResolvers<number>();
  const giveUp = (): void => {
    for (const queue of awaited) queue.markOverdue();
    timeout.resolve(sum(awaited.map((queue) => queue.undelivered)));
  };
  const timer = Number.isFinite(timeoutMs) ? setTimeout(giveUp, timeoutMs) : undefined;
  const settled = Promise.all(awaited.map((queue) => queue.settled)).then(sum);
  return Promise.race([settled, timeout.promise]).finally(() => clearTimeout(timer));
}

function sum(counts: readonly number[]): number {
  return counts.reduce((total, count) => total + count, 0);
}
