import type { LLMResult } from "@langchain/core/outputs";
import { chatEnd, chatStart, findReply, type ModelRequest, readUsage } from "./gen-ai.ts";
import type { Span, SpanAttributes } from "./span.ts";

/** A request to a model, over all the attempts that share its `modelCallId`. */
interface ModelCall {
  span: Span;
  owner: Span;
  /** Undefined without a `modelCallId`: nothing can then retry it. */
  key: string | undefined;
  attempts: number;
  /** The time spent in attempts, without the waits between them. */
  ownTimeMs: number;
  running?: { runId: string; startedAt: number };
  lastFailure?: { error: unknown; time: number };
}

/** Gives each model call one span, and adds its tokens to the span above it. */
export class ModelCalls {
  readonly #byRunId = new Map<string, ModelCall>();
  readonly #byKey = new Map<string | undefined, ModelCall>();

  start(runId: string, owner: Span, request: ModelRequest): void {
    const { modelCallId } = request.metadata;
    const key = modelCallId === undefined ? undefined : `${owner.id} ${String(modelCallId)}`;
    const call = this.#byKey.get(key) ?? this.#open(owner, key, request);
    // An attempt that timed out may never report back.
    this.#stopAttempt(call);
    call.attempts += 1;
    call.lastFailure = undefined;
    call.running = { runId, startedAt: owner.sink.now() };
    this.#byRunId.set(runId, call);
  }

  succeed(runId: string, result: LLMResult): void {
    const call = this.#byRunId.get(runId);
    if (!call) return;
    const { owner, span } = call;
    const reply = findReply(result);
    const usage = readUsage(reply);
    if (usage) {
      owner.inputTokens = (owner.inputTokens ?? 0) + usage.input_tokens;
      owner.outputTokens = (owner.outputTokens ?? 0) + (usage.output_tokens ?? 0);
    }
    const { attributes, content } = chatEnd(reply);
    span.end({ attributes: { ...attributes, ...this.#close(call) }, content });
  }

  /** A call that may be retried stays open until its next attempt, or until its node ends. */
  fail(runId: string, error: unknown): void {
    const call = this.#byRunId.get(runId);
    if (!call) return;
    this.#stopAttempt(call);
    call.lastFailure = { error, time: call.span.sink.now() };
    if (call.key === undefined) call.span.cutOff(error);
  }

  #open(owner: Span, key: string | undefined, request: ModelRequest): ModelCall {
    const span = owner.startChild(chatStart(request));
    const call: ModelCall = { span, owner, key, attempts: 0, ownTimeMs: 0 };
    span.cutOff = (error) =>
      span.end({ error, ...call.lastFailure, attributes: this.#close(call) });
    if (key !== undefined) this.#byKey.set(key, call);
    return call;
  }

  #stopAttempt(call: ModelCall): void {
    if (!call.running) return;
    call.ownTimeMs += call.span.sink.now() - call.running.startedAt;
    this.#byRunId.delete(call.running.runId);
    call.running = undefined;
  }

  #close(call: ModelCall): SpanAttributes {
    this.#stopAttempt(call);
    this.#byKey.delete(call.key);
    return { "llm.attempts": call.attempts, "llm.own_time_ms": Math.round(call.ownTimeMs) };
  }
}
