import { BaseCallbackHandler } from "@langchain/core/callbacks/base";
import type { BaseMessage } from "@langchain/core/messages";
import type { LLMResult } from "@langchain/core/outputs";
import { isGraphBubbleUp } from "@langchain/langgraph";
import { toolEnd, toolStart } from "./gen-ai.ts";
import type { GraphShape } from "./graph.ts";
import type { Invocation } from "./invocation.ts";
import { ModelCalls } from "./model-calls.ts";
import { RunTree } from "./run-tree.ts";
import type { Span } from "./span.ts";
import type { Fields } from "./state.ts";
import { recordWait, WAIT_EVENT, type Wait } from "./wait.ts";

/** Turns LangChain's callbacks into one invocation's events. */
export class Recorder extends BaseCallbackHandler {
  readonly name = "revtrace_observer";
  /** Otherwise callbacks wait in a global queue, and their times are not the events' times. */
  override awaitHandlers = true;
  readonly #runs: RunTree;
  readonly #modelCalls = new ModelCalls();
  readonly #toolCalls = new Map<string, Span>();

  constructor(graph: GraphShape, invocation: Invocation) {
    super();
    this.#runs = new RunTree(graph, invocation);
  }

  override copy(): this {
    return this;
  }

  // LangChain passes the parent fourth and the name eighth, whatever its typings call them.
  override handleChainStart(
    _chain: unknown,
    input: Fields,
    id: string,
    parentId?: string,
    tags: string[] = [],
    metadata: Fields = {},
    _runType?: string,
    name = "",
  ): void {
    this.#runs.startChain({ id, parentId, name, input, tags, metadata });
  }

  override handleChainEnd(output: Fields, id: string): void {
    this.#runs.end(id, output);
  }

  override handleChainError(error: unknown, id: string): void {
    this.#runs.fail(id, error);
  }

  override handleChatModelStart(
    _model: unknown,
    messages: BaseMessage[][],
    id: string,
    parentId?: string,
    extra?: Fields,
    _tags?: string[],
    metadata: Fields = {},
  ): void {
    const owner = this.#runs.findOwningSpan(parentId);
    const params = (extra?.invocation_params ?? {}) as Fields;
    if (owner) this.#modelCalls.start(id, owner, { messages: messages.flat(), metadata, params });
  }

  override handleLLMEnd(result: LLMResult, id: string): void {
    this.#modelCalls.succeed(id, result);
  }

  override handleLLMError(error: unknown, id: string): void {
    this.#modelCalls.fail(id, error);
  }

  override handleToolStart(
    tool: { id: string[] },
    input: string,
    id: string,
    parentId?: string,
    _tags?: string[],
    _metadata?: Fields,
    name = tool.id.at(-1) ?? "",
    toolCallId?: string,
  ): void {
    this.#runs.startOther(id, parentId);
    const span = this.#runs
      .findOwningSpan(parentId)
      ?.startChild(toolStart(name, toolCallId, input));
    if (span) this.#toolCalls.set(id, span);
  }

  override handleToolEnd(output: unknown, id: string): void {
    this.#takeToolCall(id)?.end(toolEnd(output));
  }

  override handleToolError(error: unknown, id: string): void {
    this.#takeToolCall(id)?.end(isGraphBubbleUp(error) ? {} : { error });
  }

  override handleRetrieverStart(_: unknown, _query: string, id: string, parentId?: string): void {
    this.#runs.startOther(id, parentId);
  }

  override handleCustomEvent(name: string, data: unknown, runId: string): void {
    const owner = this.#runs.findOwningSpan(runId);
    if (owner && name === WAIT_EVENT) recordWait(owner, data as Wait);
  }

  #takeToolCall(id: string): Span | undefined {
    const span = this.#toolCalls.get(id);
    this.#toolCalls.delete(id);
    this.#runs.end(id, undefined);
    return span;
  }
}
