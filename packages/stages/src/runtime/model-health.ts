import { ModelError } from "@revtrace/core";

/** A call got no answer: the model is down, out of quota, or refused. Another model might answer. */
export class NoAnswerError extends ModelError {}

/** With so many failures in a row the provider is down, and more calls would only take time. */
const FAILURES_BEFORE_GIVING_UP = 8;
/** Fewer will do of those that were retried in vain, since the first of them took a minute. */
const OUTAGES_BEFORE_GIVING_UP = 3;

/** Tells from one model's failures whether it is worth calling any more in this run. */
export class ModelHealth {
  #failures = 0;
  #outages = 0;
  #givenUp: NoAnswerError | undefined;

  /** One call waits out an outage, and those after it only look whether it is over. */
  get patienceMs(): number | undefined {
    return this.#outages > 0 ? 0 : undefined;
  }

  throwIfGivenUp(): void {
    if (this.#givenUp) throw this.#givenUp;
  }

  noteAnswer(): void {
    this.#failures = 0;
    this.#outages = 0;
  }

  noteFailure(cause: unknown, message: string, wasRetried: boolean): NoAnswerError {
    const { fatal = false, blames } = cause instanceof ModelError ? cause : {};
    // However many requests are refused, the next one may be fine.
    if (!blames) {
      this.#failures += 1;
      this.#outages += Number(wasRetried);
    }
    const isDown =
      this.#failures >= FAILURES_BEFORE_GIVING_UP || this.#outages >= OUTAGES_BEFORE_GIVING_UP;
    if (fatal || isDown) this.#givenUp ??= new NoAnswerError(message, { fatal: true, cause });
    return new NoAnswerError(message, { fatal, blames, cause });
  }
}
