import { ModelError } from "@revtrace/core";

/** A call got no answer: the model is down, out of quota, or refused. Another model might answer. */
export class NoAnswerError extends ModelError {}

/** With so many failures in a row the provider is down, and more calls would only take time. */
const FAILURES_BEFORE_GIVING_UP = 8;
/** Fewer will do of those that were retried in vain, since the first of them took a minute. */
const OUTAGES_BEFORE_GIVING_UP = 3;

interface FailedCall {
  sentTokens: number;
  wasRetried: boolean;
}

/** Tells from one model's failures which calls to it are still worth making in this run. */
export class ModelHealth {
  #failures = 0;
  /** The message of each call in a row that was retried in vain. */
  #outages: string[] = [];
  #givenUp: NoAnswerError | undefined;
  /** Prompts of this many tokens or more would be refused. */
  #tooLong: { tokens: number; message: string };
  #longestAnswered = 0;

  constructor(window: number | null) {
    const message = `The prompt is too long for its window of ${window} tokens.`;
    this.#tooLong = { tokens: window ?? Infinity, message };
  }

  /** One call waits out an outage, and those after it only look whether it is over. */
  get patienceMs(): number | undefined {
    return this.#outages.length > 0 ? 0 : undefined;
  }

  /** A prompt that is too long fails as the server would fail it, so its unit is split unsent. */
  throwIfHopeless(sentTokens: number): void {
    if (this.#givenUp) throw this.#givenUp;
    if (sentTokens >= this.#tooLong.tokens && sentTokens > this.#longestAnswered) {
      throw new NoAnswerError(this.#tooLong.message, { fatal: false, blames: "size" });
    }
  }

  noteAnswer(sentTokens: number): void {
    this.#failures = 0;
    this.#outages = [];
    this.#longestAnswered = Math.max(this.#longestAnswered, sentTokens);
  }

  noteFailure(cause: unknown, said: string, { sentTokens, wasRetried }: FailedCall): NoAnswerError {
    const { fatal = false, blames, statedWindow } = cause instanceof ModelError ? cause : {};
    // Without a number, the refusal may be about something else in this one request.
    if (statedWindow) this.#noteWindow(statedWindow, sentTokens, said);

    // However many requests are refused, the next one may be fine.
    if (!blames) this.#failures += 1;
    const isOutage = !blames && wasRetried;
    if (isOutage) this.#outages.push(said);
    // The first call tells how long the outage was waited for, and the others only looked.
    const message = (isOutage && !fatal && this.#outages[0]) || said;
    const isDown =
      this.#failures >= FAILURES_BEFORE_GIVING_UP ||
      this.#outages.length >= OUTAGES_BEFORE_GIVING_UP;
    if (fatal || isDown) this.#givenUp ??= new NoAnswerError(message, { fatal: true, cause });
    return new NoAnswerError(message, { fatal, blames, cause });
  }

  #noteWindow(window: number, refusedTokens: number, message: string): void {
    // The server counts more than we do, so a refused prompt that nears its window is the better limit.
    const tokens = refusedTokens > window / 2 ? Math.min(window, refusedTokens) : window;
    if (tokens < this.#tooLong.tokens) this.#tooLong = { tokens, message };
  }
}
