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
import { hashJson } from "../../shared/digest.ts";
import { countTokens } from "../../shared/tokens.ts";
import type { Budget } from "../budget/budget.ts";
import { MeteredCall, type OutputRoom } from "../budget/metered-call.ts";
import type { StageLog } from "../logs/stage-log.ts";
import type { Reply } from "../reading/read-reply.ts";
import { readUsage, toReply, wasPromptCut } from "../reading/response.ts";
import { ModelHealth, NoAnswerError } from "./model-health.ts";
import { CacheMarkers, type SharedStart } from "./prompt-cache.ts";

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

export interface PlaceInLine {
  isFallback: boolean;
  /** The fallbacks that are asked after it. */
  successors: readonly ModelDriver[];
}

type CalledModel = NonNullable<ModelCall["model"]>;

/** A request on its way to the model. */
interface PendingCall {
  request: ModelRequest;
  /** What a resumed run knows the request by. */
  requestDigest: string;
  meter: MeteredCall;
  log: StageLog;
}

/** What came of a request. One without a reply has a `failure`. */
type Sent = Pick<ModelCall, "reply" | "error" | "usage" | "costUsd" | "waitMs"> & {
  failure?: NoAnswerError | undefined;
};

/**
 * Sends every call to one model: it waits for a slot, charges the budget, and gives up on a
 * provider that is down.
 */
export class ModelGateway {
  readonly model: BaseChatModel;
  readonly driver: ModelDriver;
  readonly #shared: SharedLimits;
  readonly #markers: CacheMarkers;
  readonly #health: ModelHealth;
  readonly #name: CalledModel;
  readonly #successors: readonly CalledModel[];

  constructor(
    { model, driver }: Pick<ModelGateway, "model" | "driver">,
    shared: SharedLimits,
    { isFallback, successors }: PlaceInLine,
  ) {
    this.#name = nameModel(driver, isFallback);
    this.#successors = successors.map((next) => nameModel(next, true));
    // Prompts are sized for every model but a fallback.
    this.#health = new ModelHealth(isFallback ? driver.contextWindow : null);
    this.model = model;
    this.driver = driver;
    this.#shared = shared;
    this.#markers = new CacheMarkers(driver.promptCache?.marker);
  }

  /** Rejects with a `ModelError` or a `BudgetError`, or with the reason of an abort. */
  async call(request: ModelRequest, log: StageLog): Promise<Reply> {
    const pending = this.#prepare(request, log);
    const { meter } = pending;
    const { reply, usage, failure } = this.#playBack(pending) ?? (await this.#callInTurn(pending));

    if (meter.refusal) throw meter.refusal;
    if (!reply) throw failure;
    throwIfRefused(reply);
    if (this.driver.mayCutPrompts && usage) throwIfPromptCut(meter.sentTokens, usage.inputTokens);
    return reply;
  }

  #prepare(request: ModelRequest, log: StageLog): PendingCall {
    const texts = request.messages.map((message) => message.text);
    const asked = request.room ? [texts, "more room"] : texts;
    // A fallback is asked the same question, and must not be played another model's reply.
    const requestDigest = hashJson(this.#name.fallback ? [asked, this.#name] : asked);
    const sentTokens = countTokens(texts.join("\n"));
    const meter = new MeteredCall(this.#shared.budget, this.driver, request, sentTokens);
    return { request, requestDigest, meter, log };
  }

  /** Charges what an interrupted run spent on the request, and returns the reply that it got. */
  #playBack({ requestDigest, meter, log }: PendingCall): Sent | undefined {
    const earlier = log.replayCalls(requestDigest);
    for (const call of earlier) meter.replay(call);
    const answered = earlier.find(({ reply }) => reply);
    if (!answered && log.hasUnplayedReplyFrom(this.#successors)) {
      throw new NoAnswerError("It had failed before the run was resumed.", { fatal: false });
    }
    return answered;
  }

  /** Waits for a slot and for the budget, and then sends, pays for and records the call. */
  #callInTurn({ request, requestDigest, meter, log }: PendingCall): Promise<Sent> {
    const startedAt = Date.now();
    const { slots, signal } = this.#shared;
    const waitsForSlot = slots.activeCount + slots.pendingCount >= slots.concurrency;
    return slots(async () => {
      signal?.throwIfAborted();
      this.#health.throwIfHopeless(meter.sentTokens);
      const { waited: waitedForBudget } = await meter.reserve();
      const queuedMs = waitsForSlot || waitedForBudget ? await reportQueuedSince(startedAt) : 0;

      const { failure, ...sent } = await this.#send(request, meter).catch((error: unknown) => {
        meter.settle();
        throw error;
      });
      meter.settle(sent);

      // Stored before the slot passes on, so a kill loses at most the calls in flight.
      await log.recordCall({
        requestDigest,
        model: this.#name,
        ...sent,
        ...(meter.lost.length > 0 && { lost: meter.lost }),
        startedAt,
        latencyMs: Date.now() - startedAt,
        waitMs: queuedMs + sent.waitMs,
      });
      return { ...sent, failure };
    });
  }

  async #send(
    { messages, tools, settings, shared }: ModelRequest,
    meter: MeteredCall,
  ): Promise<Sent> {
    // The provider may have gone down while the call waited for the budget.
    this.#health.throwIfHopeless(meter.sentTokens);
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
          patienceMs: this.#health.patienceMs,
          // A retry may have to wait for the budget, which is no silence of the server's.
          beforeAttempt: () => meter.reserve(),
          onWait: ({ ms }) => {
            waitMs += ms;
            void reportWait({ reason: "retry", startedAt: Date.now(), endedAt: Date.now() + ms });
          },
        },
      );
      this.#health.noteAnswer(meter.sentTokens);
      const usage = readUsage(message);
      const costUsd = usage && this.driver.price(usage);
      return { waitMs, reply: toReply(message), error: null, usage, costUsd };
    } catch (cause) {
      this.#shared.signal?.throwIfAborted();
      const error = maskSecrets(wordError(meter.refusal ?? cause, this.#shared.settingNames));
      const { sentTokens } = meter;
      const failure = this.#health.noteFailure(cause, error, {
        sentTokens,
        wasRetried: waitMs > 0,
      });
      return { waitMs, reply: null, error, usage: null, costUsd: null, failure };
    }
  }
}

function nameModel({ provider, id }: ModelDriver, fallback: boolean): CalledModel {
  return { provider, id, fallback };
}

/** Tells the observers of the wait, and returns how long it was. */
async function reportQueuedSince(startedAt: number): Promise<number> {
  const endedAt = Date.now();
  await reportWait({ reason: "slot", startedAt, endedAt });
  return endedAt - startedAt;
}

function throwIfRefused({ ending }: Reply): void {
  if (ending !== "refused") return;
  throw new NoAnswerError("The model refused to answer.", {
    remedy: phrase`Harmless security code can draw a refusal, and asking again won't help. List another model under \`fallbackModels\`, or choose another ${setting.model}.`,
    fatal: false,
    blames: "content",
  });
}

function throwIfPromptCut(sentTokens: number, readTokens: number): void {
  if (!wasPromptCut(sentTokens, readTokens)) return;
  throw new ModelError(
    `The server cut the prompt short: it read ${readTokens} of about ${sentTokens} tokens.`,
    {
      remedy: phrase`Give the model a larger window, or pass the real one as ${setting.contextWindow}.`,
      fatal: false,
    },
  );
}
