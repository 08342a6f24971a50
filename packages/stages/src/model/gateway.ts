import { randomUUID } from "node:crypto";
import type { BaseChatModel } from "@langchain/core/language_models/chat_models";
import type { AIMessage, BaseMessage } from "@langchain/core/messages";
import { type ModelCall, type ModelDriver, ModelError, messageOf } from "@revtrace/core";
import { maskSecrets } from "@revtrace/secrets";
import { reportWait } from "@revtrace/tracing";
import pLimit, { type LimitFunction } from "p-limit";
import { estimateTokenCount } from "tokenx";
import { digestOf } from "../digest.ts";
import { Budget, type BudgetLimits, expectedUsage } from "./budget.ts";
import type { Reply } from "./read-reply.ts";
import { replyOf, usageOf, wasPromptCut } from "./response.ts";

export interface CallLimits extends BudgetLimits {
  concurrency: number;
  timeoutMs: number;
}

export interface ModelRequest {
  messages: BaseMessage[];
  settings: Record<string, unknown>;
}

/** The calls of one stage: those of an earlier attempt at the run, and the new ones. */
export interface CallLog {
  replay(requestDigest: string): ModelCall | undefined;
  record(call: ModelCall): Promise<void>;
}

/** With so many failures in a row the provider is down, and more calls would only take time. */
const FAILURES_BEFORE_GIVING_UP = 8;

/** Every model call of one run passes here, to share its slots, its budget and its bad news. */
export class ModelGateway {
  readonly model: BaseChatModel;
  readonly driver: ModelDriver;
  readonly budget: Budget;
  readonly #timeoutMs: number;
  readonly #signal: AbortSignal | undefined;
  readonly #slots: LimitFunction;
  #failuresInARow = 0;
  #givenUp: ModelError | undefined;

  constructor(model: BaseChatModel, driver: ModelDriver, limits: CallLimits, signal?: AbortSignal) {
    this.model = model;
    this.driver = driver;
    this.budget = new Budget(limits, driver);
    this.#timeoutMs = limits.timeoutMs;
    this.#signal = signal;
    this.#slots = pLimit(limits.concurrency);
  }

  /** Rejects with a `ModelError` or a `BudgetError`, or with the reason of an abort. */
  async call(request: ModelRequest, log: CallLog): Promise<Reply> {
    const texts = request.messages.map((message) => message.text);
    const requestDigest = digestOf(texts);
    const sentTokens = estimateTokenCount(texts.join("\n"));

    let call = log.replay(requestDigest);
    if (call) this.#charge(call, sentTokens);
    else call = await this.#inTurn(request, { requestDigest, sentTokens }, log);

    if (!call.reply) throw new ModelError(call.error ?? "The call failed.", { fatal: false });
    const readTokens = call.usage?.inputTokens;
    if (this.driver.mayCutPrompts && readTokens && wasPromptCut(sentTokens, readTokens)) {
      throw new ModelError(
        `The server cut the prompt short: it read ${readTokens} of about ${sentTokens} tokens. Give the model a larger window, or pass the real one as --context-window.`,
        { fatal: false },
      );
    }
    return call.reply;
  }

  #inTurn(
    request: ModelRequest,
    { requestDigest, sentTokens }: { requestDigest: string; sentTokens: number },
    log: CallLog,
  ): Promise<ModelCall> {
    const startedAt = Date.now();
    const queued = this.#slots.activeCount + this.#slots.pendingCount >= this.#slots.concurrency;
    return this.#slots(async () => {
      this.#signal?.throwIfAborted();
      if (this.#givenUp) throw this.#givenUp;
      const release = this.budget.reserve(expectedUsage(sentTokens));
      const queuedMs = queued ? Date.now() - startedAt : 0;
      if (queued) await reportWait({ reason: "slot", startedAt, endedAt: startedAt + queuedMs });

      const { waitMs, ...result } = await this.#send(request).finally(release);
      const latencyMs = Date.now() - startedAt;
      const call = { requestDigest, startedAt, latencyMs, waitMs: waitMs + queuedMs, ...result };
      this.#charge(call, sentTokens);
      // Stored before the slot passes on, so a kill loses at most the calls in flight.
      await log.record(call);
      return call;
    });
  }

  async #send({
    messages,
    settings,
  }: ModelRequest): Promise<Omit<ModelCall, "requestDigest" | "startedAt" | "latencyMs">> {
    const metadata = { modelCallId: randomUUID() };
    let waitMs = 0;
    try {
      const message = await this.driver.send<AIMessage>(
        (signal) => this.model.invoke(messages, { ...settings, signal, metadata }),
        {
          signal: this.#signal,
          timeoutMs: this.#timeoutMs,
          onWait: ({ ms }) => {
            waitMs += ms;
            void reportWait({ reason: "retry", startedAt: Date.now(), endedAt: Date.now() + ms });
          },
        },
      );
      this.#failuresInARow = 0;
      const usage = usageOf(message);
      const costUsd = usage && this.driver.price(usage);
      return { waitMs, reply: replyOf(message), error: null, usage, costUsd };
    } catch (cause) {
      this.#signal?.throwIfAborted();
      const error = maskSecrets(messageOf(cause));
      const hopeless = cause instanceof ModelError && cause.fatal;
      if (hopeless || ++this.#failuresInARow >= FAILURES_BEFORE_GIVING_UP) {
        this.#givenUp ??= new ModelError(error, { fatal: true, cause });
      }
      return { waitMs, reply: null, error, usage: null, costUsd: null };
    }
  }

  /** A server that reports no usage must not get an endless budget. */
  #charge({ reply, usage }: ModelCall, sentTokens: number): void {
    if (!reply) return;
    this.budget.spend(usage ?? expectedUsage(sentTokens, estimateTokenCount(reply.text)));
  }
}
