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

  /** The queue keeps itself in `busyQueues` for as long as it holds events. */
  constructor(busyQueues: Set<EventQueue>, onError: (error: unknown) => void) {
    this.#busyQueues = busyQueues;
    this.#onError = onError;
  }

  get undelivered(): number {
    return this.#undelivered;
  }

  /** Resolves when the events queued so far are delivered. */
  get delivered(): Promise<void> {
    return this.#tail;
  }

  push(delivery: Delivery): void {
    if (delivery.length === 0) return;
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
      try {
        await this.#inCallersContext(call);
      } catch (error) {
        this.#onError(error);
      }
    }
    if (--this.#undelivered === 0) this.#busyQueues.delete(this);
  }
}

/** Waits for the events queued so far, and returns how many were left when the time ran out. */
export async function drainQueues(queues: Set<EventQueue>, timeoutMs: number): Promise<number> {
  const timeout = Promise.withResolvers<number>();
  const countLeft = (): number => [...queues].reduce((sum, queue) => sum + queue.undelivered, 0);
  const timer = Number.isFinite(timeoutMs)
    ? setTimeout(() => timeout.resolve(countLeft()), timeoutMs)
    : undefined;
  const delivered = Promise.all([...queues].map((queue) => queue.delivered)).then(() => 0);
  return Promise.race([delivered, timeout.promise]).finally(() => clearTimeout(timer));
}
