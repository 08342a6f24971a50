import { randomBytes } from "node:crypto";
import { InputError } from "@revtrace/core";

/** Work that goes on after its call has returned, so that no client's timeout can cut it off. */
export class Jobs<Result> {
  readonly #jobs = new Map<string, { result: Promise<Result>; stop: AbortController }>();
  readonly #waitMs: number;
  readonly #describeWaiting: (id: string) => Result;

  constructor(waitMs: number, describeWaiting: (id: string) => Result) {
    this.#waitMs = waitMs;
    this.#describeWaiting = describeWaiting;
  }

  /** `work` must not reject. If `call` is cancelled, nobody has the job's id, so it is stopped. */
  async start(work: (signal: AbortSignal) => Promise<Result>, call: AbortSignal): Promise<Result> {
    const [id, stop] = [randomBytes(4).toString("hex"), new AbortController()];
    const cancel = (): void => stop.abort(new Error("The call was cancelled."));
    if (call.aborted) cancel();
    call.addEventListener("abort", cancel);
    const result = work(stop.signal);
    this.#jobs.set(id, { result, stop });
    const early = await this.#waitFor(result);
    call.removeEventListener("abort", cancel);
    if (!early) return this.#describeWaiting(id);
    this.#jobs.delete(id);
    return early.value;
  }

  /** A result is kept, in case the reply that held it was lost. */
  async poll(id: string): Promise<Result> {
    const job = this.#jobs.get(id);
    if (!job) throw new InputError("This server has no such job. Make the first call again.");
    return (await this.#waitFor(job.result))?.value ?? this.#describeWaiting(id);
  }

  /** Resolves when each job has cleared up after itself. */
  async stopAll(): Promise<void> {
    const jobs = [...this.#jobs.values()];
    for (const { stop } of jobs) stop.abort(new Error("The server is stopping."));
    await Promise.all(jobs.map(({ result }) => result));
  }

  #waitFor(result: Promise<Result>): Promise<{ value: Result } | undefined> {
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, this.#waitMs, undefined);
      void result.then((value) => {
        clearTimeout(timer);
        resolve({ value });
      });
    });
  }
}
