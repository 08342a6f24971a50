import { randomUUID } from "node:crypto";
import type { BaseChatModel, BindToolsInput } from "@langchain/core/language_models/chat_models";
import type { AIMessage, BaseMessage } from "@langchain/core/messages";
import {
  type ModelCall,
  type ModelDriver,
  ModelError,
  type SettingNames,
  wordError,
} from "@revtrace/core";
import { phrase, setting } from "@revtrace/core/internal";
import { maskSecrets } from "@revtrace/secrets";
import { reportWait } from "@revtrace/tracing";
import type { LimitFunction } from "p-limit";
import { hashJson } from "../shared/digest.ts";
import { countTokens } from "../shared/tokens.ts";
import type { Budget } from "./budget.ts";
import { MeteredCall, type OutputRoom } from "./metered-call.ts";
import { CacheMarkers, type SharedStart } from "./prompt-cache.ts";
import type { Reply } from "./read-reply.ts";
import { readUsage, toReply, wasPromptCut } from "./response.ts";
import type { StageLog } from "./stage-log.ts";

/** What the gateways of one run have in common. */
export interface SharedLimits {
  budget: Budget;
  slots: LimitFunction;
  timeoutMs: number;
  settingNames: SettingNames | undefined;
  signal: AbortSignal | undefined;
}

export interface ModelRequest {
  messages: BaseMessage[];
  tools: BindToolsInput[];
  settings: Record<string, unknown>;
  shared?: SharedStart | undefined;
  room?: OutputRoom | undefined;
}

/** With so many failures in a row the provider is down, and more calls would only take time. */
const FAILURES_BEFORE_GIVING_UP = 8;

/**
 * Sends every call to one model: it waits for a slot, charges the budget, and gives up on a
 * provider that is down.
 */
export class ModelGateway {
  readonly model: BaseChatModel;
  readonly driver: ModelDriver;
  readonly #shared: SharedLimits;
  readonly #markers: CacheMarkers;
  #failuresInARow = 0;
  #givenUp: ModelError | undefined;

  constructor({ model, driver }: Pick<ModelGateway, "model" | "driver">, shared: SharedLimits) {
    this.model = model;
    this.driver = driver;
    this.#shared = shared;
    this.#markers = new CacheMarkers(driver.promptCache?.marker);
  }

  /** Rejects with a `ModelError` or a `BudgetError`, or with the reason of an abort. */
  async call(request: ModelRequest, log: StageLog): Promise<Reply> {
    const texts = request.messages.map((message) => message.text);
    const requestDigest = hashJson(request.room ? [texts, "more room"] : texts);
    const sentTokens = countTokens(texts.join("\n"));

    const meter = new MeteredCall(this.#shared.budget, this.driver, request, sentTokens);
    let call = log.replayCall(requestDigest);
    if (call) meter.settle(call);
    else call = await this.#inTurn(request, { requestDigest, meter }, log);

    if (meter.refusal) throw meter.refusal;
    if (!call.reply) throw new ModelError(call.error ?? "The call failed.", { fatal: false });
    const readTokens = call.usage?.inputTokens;
    if (this.driver.mayCutPrompts && readTokens && wasPromptCut(sentTokens, readTokens)) {
      throw new ModelError(
        `The server cut the prompt short: it read ${readTokens} of about ${sentTokens} tokens.`,
        {
          remedy: phrase`Give the model a larger window, or pass the real one as ${setting.contextWindow}.`,
          fatal: false,
        },
      );
    }
    return call.reply;
  }

  #inTurn(
    request: ModelRequest,
    { requestDigest, meter }: { requestDigest: string; meter: MeteredCall },
    log: StageLog,
  ): Promise<ModelCall> {
    const startedAt = Date.now();
    const { slots, signal } = this.#shared;
    const isFull = slots.activeCount + slots.pendingCount >= slots.concurrency;
    return slots(async () => {
      signal?.throwIfAborted();
      if (this.#givenUp) throw this.#givenUp;
      const queued = (await meter.reserve()).waited || isFull;
      const queuedMs = queued ? Date.now() - startedAt : 0;
      if (queued) await reportWait({ reason: "slot", startedAt, endedAt: startedAt + queuedMs });

      const { waitMs, ...result } = await this.#send(request, meter).catch((error: unknown) => {
        meter.settle();
        throw error;
      });
      const latencyMs = Date.now() - startedAt;
      const call = { requestDigest, startedAt, latencyMs, waitMs: waitMs + queuedMs, ...result };
      meter.settle(call);
      // Stored before the slot passes on, so a kill loses at most the calls in flight.
      await log.recordCall(call);
      return call;
    });
  }

  async #send(
    { messages, tools, settings, shared }: ModelRequest,
    meter: MeteredCall,
  ): Promise<Omit<ModelCall, "requestDigest" | "startedAt" | "latencyMs">> {
    // The provider may have gone down while the call waited for the budget.
    if (this.#givenUp) throw this.#givenUp;
    const metadata = { modelCallId: randomUUID() };
    let waitMs = 0;
    try {
      const model = (tools.length > 0 && this.model.bindTools?.(tools)) || this.model;
      const message = await this.driver.send<AIMessage>(
        (signal) =>
          meter.attempt(signal, (limit) =>
            this.#markers.send(messages, shared, (marked) =>
              model.invoke(marked, { ...settings, ...limit, signal, metadata }),
            ),
          ),
        {
          signal: this.#shared.signal,
          timeoutMs: this.#shared.timeoutMs,
          onWait: ({ ms }) => {
            waitMs += ms;
            void reportWait({ reason: "retry", startedAt: Date.now(), endedAt: Date.now() + ms });
          },
        },
      );
      this.#failuresInARow = 0;
      const usage = readUsage(message);
      const costUsd = usage && this.driver.price(usage);
      return { waitMs, reply: toReply(message), error: null, usage, costUsd };
    } catch (cause) {
      this.#shared.signal?.throwIfAborted();
      const error = maskSecrets(wordError(cause, this.#shared.settingNames));
      const hopeless = cause instanceof ModelError && cause.fatal;
      if (hopeless || ++this.#failuresInARow >= FAILURES_BEFORE_GIVING_UP) {
        this.#givenUp ??= new ModelError(error, { fatal: true, cause });
      }
      return { waitMs, reply: null, error, usage: null, costUsd: null };
    }
  }
}
