import { AIMessage, type BaseMessage } from "@langchain/core/messages";
import type { ModelCall, ModelDriver, TokenUsage } from "@revtrace/core";
import { countTokens } from "../../shared/tokens.ts";
import { isPlaceholder } from "../reading/response.ts";
import { type Budget, BudgetError, type Hold } from "./budget.ts";
import { expectedUsage, toSpending } from "./spending.ts";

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

type Answer = Pick<ModelCall, "reply" | "usage">;

/** A provider's tokenizer may count this much more than ours. */
const COUNT_MARGIN = 1.5;
/** The tools' definitions and the reply's schema, which are in no message. */
const UNCOUNTED_TOKENS = 1000;

/** The most that a provider may count for the messages. `sentTokens` is our count of their text. */
function boundMessageTokens(sentTokens: number, messages: readonly BaseMessage[]): number {
  // An earlier turn goes back with its reasoning, which is not in its text.
  const turns = messages.filter(AIMessage.isInstance);
  const thoughts = turns.reduce((sum, turn) => sum + (turn.usage_metadata?.output_tokens ?? 0), 0);
  return Math.ceil(sentTokens * COUNT_MARGIN) + thoughts;
}

/** One call's dealings with the budget: `reserve`, then each `attempt`, then `settle`. */
export class MeteredCall {
  /** Set when the budget ended the call, or cut its reply off. */
  refusal: BudgetError | undefined;
  readonly lost: NonNullable<ModelCall["lost"]> = [];
  /** Our count of the prompt. */
  readonly sentTokens: number;
  readonly #budget: Budget;
  readonly #driver: ModelDriver;
  readonly #request: MeteredRequest;
  #hold: Hold | undefined;
  #isInFlight = false;
  #isSettled = false;

  constructor(budget: Budget, driver: ModelDriver, request: MeteredRequest, sentTokens: number) {
    this.#budget = budget;
    this.#driver = driver;
    this.#request = request;
    this.sentTokens = sentTokens;
  }

  get #usualLimit(): number {
    return this.#request.room?.most ?? this.#driver.maxOutputTokens;
  }

  /** Waits until the budget can hold back all that the call may cost. */
  async reserve(): Promise<Hold> {
    const driver = this.#driver;
    const short = expectedUsage(this.sentTokens, this.#request.room?.least);
    const leastOutput = short.outputTokens;
    try {
      this.#hold ??= await this.#budget.reserve({
        // The margin counts here too, or a long last prompt could pass the cap by half its price.
        least: { ...toSpending(short, driver), costUsd: driver.price(this.#bound(leastOutput, 0)) },
        leastOutput,
        mostOutput: this.#usualLimit,
        atMost: (output) => toSpending(this.#bound(output), driver),
      });
      return this.#hold;
    } catch (error) {
      if (error instanceof BudgetError) this.refusal = error;
      throw error;
    }
  }

  /** Sends the request once, with the call options for the output limit that the budget allows. */
  async attempt<T>(
    signal: AbortSignal,
    send: (limit: Record<string, unknown> | undefined) => Promise<T>,
  ): Promise<T> {
    const hold = await this.reserve();
    if (this.#isSettled) hold.release();
    signal.throwIfAborted();
    const { outputTokens: maxOutputTokens } = hold;
    const isUsual = maxOutputTokens === this.#driver.maxOutputTokens;
    this.#isInFlight = true;
    try {
      return await send(isUsual ? undefined : this.#driver.callSettings?.({ maxOutputTokens }));
    } catch (error) {
      if (signal.aborted || this.#driver.mayBeBilled?.(error)) this.#forfeit();
      throw error;
    } finally {
      this.#isInFlight = false;
    }
  }

  /** Charges what an interrupted run had spent on this call. */
  replay(call: ModelCall): void {
    for (const { usage } of call.lost ?? []) this.#budget.forfeit(toSpending(usage, this.#driver));
    this.#chargeReply(call);
    this.#budget.notePlayedBack(call.requestDigest);
  }

  /** Charges the reply, if there is one, and frees the rest. */
  settle(call?: Answer): void {
    this.#isSettled = true;
    if (this.#isInFlight) this.#forfeit();
    if (call) this.#chargeReply(call);
    this.#release();
  }

  #chargeReply({ reply, usage }: Answer): void {
    if (!reply) return;
    const hold = this.#hold;
    // A server that reports no usage, or a placeholder, must not get an endless budget.
    const counted = usage && !isPlaceholder(usage, this.sentTokens) ? usage : undefined;
    const limit = hold?.outputTokens ?? this.#usualLimit;
    const isCutOff = reply.ending === "cut_off";
    const guessed = expectedUsage(this.sentTokens, isCutOff ? limit : countTokens(reply.text));
    this.#budget.spend(toSpending(counted ?? guessed, this.#driver));
    if (isCutOff && hold?.loweredBy && this.#driver.callSettings) {
      this.refusal = this.#budget.refuse(hold.loweredBy);
    }
  }

  /** Spends all that is held, since there is no telling how long the lost reply was. */
  #forfeit(): void {
    if (!this.#hold) return;
    const usage = this.#bound(this.#hold.outputTokens);
    const spending = toSpending(usage, this.#driver);
    this.lost.push({ usage, costUsd: spending.costUsd });
    this.#budget.forfeit(spending);
    this.#release();
  }

  #release(): void {
    this.#hold?.release();
    this.#hold = undefined;
  }

  #bound(outputTokens: number, uncounted = UNCOUNTED_TOKENS): TokenUsage {
    const inputTokens = boundMessageTokens(this.sentTokens, this.#request.messages) + uncounted;
    const cacheWriteTokens = this.#driver.promptCache?.marker ? inputTokens : null;
    return { inputTokens, outputTokens, cachedTokens: 0, cacheWriteTokens };
  }
}
