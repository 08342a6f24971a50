import { AIMessage, type BaseMessage } from "@langchain/core/messages";
import type { ModelCall, ModelDriver } from "@revtrace/core";
import { countTokens } from "../shared/tokens.ts";
import { type Budget, BudgetError, expectedUsage, type Hold, toSpending } from "./budget.ts";
import { isPlaceholder } from "./response.ts";

/** How long a reply may be, where that is not the driver's usual limit. */
export interface OutputRoom {
  most: number;
  /** With less than this, the call isn't worth making. */
  least?: number | undefined;
}

export interface MeteredRequest {
  messages: readonly BaseMessage[];
  room?: OutputRoom | undefined;
}

/** A provider's tokenizer may count this much more than ours. */
const COUNT_MARGIN = 1.5;
/** The tools' definitions and the reply's schema, which are in no message. */
const UNCOUNTED_TOKENS = 1000;

/** The most that a provider may count for a prompt. `sentTokens` is our count of its text. */
function boundInputTokens(sentTokens: number, messages: readonly BaseMessage[]): number {
  // An earlier turn goes back with its reasoning, which is not in its text.
  const turns = messages.filter(AIMessage.isInstance);
  const thoughts = turns.reduce((sum, turn) => sum + (turn.usage_metadata?.output_tokens ?? 0), 0);
  return Math.ceil(sentTokens * COUNT_MARGIN) + UNCOUNTED_TOKENS + thoughts;
}

/** One call's dealings with the budget: `reserve`, then each `attempt`, then `settle`. */
export class MeteredCall {
  /** Set when the budget ended the call, or cut its reply off. */
  refusal: BudgetError | undefined;
  readonly #budget: Budget;
  readonly #driver: ModelDriver;
  readonly #request: MeteredRequest;
  readonly #sentTokens: number;
  #hold: Hold | undefined;
  #isInFlight = false;
  #isSettled = false;

  constructor(budget: Budget, driver: ModelDriver, request: MeteredRequest, sentTokens: number) {
    this.#budget = budget;
    this.#driver = driver;
    this.#request = request;
    this.#sentTokens = sentTokens;
  }

  get #usualLimit(): number {
    return this.#request.room?.most ?? this.#driver.maxOutputTokens;
  }

  /** Waits until the budget can hold back all that the call may cost. */
  async reserve(): Promise<Hold> {
    const { messages, room } = this.#request;
    const driver = this.#driver;
    const inputTokens = boundInputTokens(this.#sentTokens, messages);
    const cacheWriteTokens = driver.promptCache?.marker ? inputTokens : null;
    this.#hold ??= await this.#budget.reserve({
      least: toSpending(expectedUsage(this.#sentTokens, room?.least), driver),
      leastOutput: expectedUsage(0, room?.least).outputTokens,
      mostOutput: this.#usualLimit,
      atMost: (output) =>
        toSpending({ ...expectedUsage(inputTokens, output), cacheWriteTokens }, driver),
    });
    return this.#hold;
  }

  /** Sends the request once, with the call options for the output limit that the budget allows. */
  async attempt<T>(
    signal: AbortSignal,
    send: (limit: Record<string, unknown> | undefined) => Promise<T>,
  ): Promise<T> {
    const hold = await this.reserve().catch((error: unknown) => {
      if (error instanceof BudgetError) this.refusal = error;
      throw error;
    });
    if (this.#isSettled) hold.settle();
    signal.throwIfAborted();
    const { outputTokens: maxOutputTokens } = hold;
    const isUsual = maxOutputTokens === this.#driver.maxOutputTokens;
    this.#isInFlight = true;
    try {
      return await send(isUsual ? undefined : this.#driver.callSettings?.({ maxOutputTokens }));
    } catch (error) {
      if (signal.aborted || this.#driver.mayBeBilled?.(error)) {
        hold.forfeit();
        this.#hold = undefined;
      }
      throw error;
    } finally {
      this.#isInFlight = false;
    }
  }

  /** Charges the reply, if there is one, and frees the rest. A replayed call needs only this. */
  settle(
    { reply, usage }: Pick<ModelCall, "reply" | "usage"> = { reply: null, usage: null },
  ): void {
    const hold = this.#hold;
    this.#isSettled = true;
    if (this.#isInFlight) hold?.forfeit();
    if (reply) {
      // A server that reports no usage, or a placeholder, must not get an endless budget.
      const counted = usage && !isPlaceholder(usage, this.#sentTokens) ? usage : undefined;
      const limit = hold?.outputTokens ?? this.#usualLimit;
      const isCutOff = reply.ending === "cut_off";
      const guessed = expectedUsage(this.#sentTokens, isCutOff ? limit : countTokens(reply.text));
      this.#budget.spend(toSpending(counted ?? guessed, this.#driver));
      if (isCutOff && hold?.loweredBy && this.#driver.callSettings) {
        this.refusal = this.#budget.refuse(hold.loweredBy);
      }
    }
    hold?.settle();
  }
}
