import { BaseChatModel } from "@langchain/core/language_models/chat_models";
import { AIMessage, type BaseMessage } from "@langchain/core/messages";
import type { ChatResult } from "@langchain/core/outputs";
import { Annotation, type LangGraphRunnableConfig, START, StateGraph } from "@langchain/langgraph";
import { InMemorySpanExporter, type ReadableSpan } from "@opentelemetry/sdk-trace-base";
import { type ObservableGraph, type ObserveOptions, observe } from "./observe.ts";
import type { NodeEvent } from "./observer.ts";
import { OTelObserver } from "./otel-observer.ts";
import type { OTelObserverOptions } from "./otel-writer.ts";

export const Counter = Annotation.Root({
  count: Annotation<number>,
  log: Annotation<string[]>({ reducer: (log, more) => log.concat(more), default: () => [] }),
});

type CounterNode = (state: typeof Counter.State, config: LangGraphRunnableConfig) => unknown;

/** A graph that runs the given nodes one after another. */
export function createChain(nodes: Record<string, CounterNode>): ObservableGraph {
  const builder = new StateGraph<typeof Counter, never, never, string>(Counter);
  let previous: string = START;
  for (const [name, node] of Object.entries(nodes)) {
    builder.addNode(name, node as never).addEdge(previous, name);
    previous = name;
  }
  return builder.compile();
}

/** Runs a graph once, and returns what it gave or threw along with every event. */
export async function watch(
  graph: ObservableGraph,
  input: unknown = {},
  config: object = {},
): Promise<{ result: unknown; events: NodeEvent[]; completed: NodeEvent[] }> {
  const events: NodeEvent[] = [];
  const observed = observe(graph);
  observed.attachObserver((event) => events.push(event));
  const result = await observed.invoke(input as never, config as never).catch((error) => error);
  await observed.drain();
  return { result, events, completed: events.filter(({ phase }) => phase === "completed") };
}

export function formatLabel({ phase, namespace }: NodeEvent): string {
  return `${phase} ${namespace.join(".")}`;
}

export function reply(inputTokens: number, outputTokens: number, more: object = {}): AIMessage {
  const total_tokens = inputTokens + outputTokens;
  const usage_metadata = { input_tokens: inputTokens, output_tokens: outputTokens, total_tokens };
  return new AIMessage({ content: "", usage_metadata, ...more });
}

export class ScriptedModel extends BaseChatModel {
  readonly #answer: (messages: BaseMessage[]) => AIMessage | Promise<AIMessage>;

  constructor(answer: (messages: BaseMessage[]) => AIMessage | Promise<AIMessage>) {
    super({});
    this.#answer = answer;
  }

  _llmType(): string {
    return "scripted";
  }

  override bindTools(): this {
    return this;
  }

  override getLsParams(): ReturnType<BaseChatModel["getLsParams"]> {
    return { ls_model_type: "chat", ls_provider: "google_genai", ls_model_name: "m1" };
  }

  async _generate(messages: BaseMessage[]): Promise<ChatResult> {
    return { generations: [{ text: "", message: await this.#answer(messages) }] };
  }
}

/** Runs a graph once under an `OTelObserver`, and returns its spans in the order they ended. */
export async function collectSpans(
  graph: ObservableGraph,
  options: { input?: object; config?: object } & ObserveOptions<unknown> & OTelObserverOptions = {},
): Promise<ReadableSpan[]> {
  const { input = {}, config, describe, onWarning, ...otel } = options;
  const exporter = new InMemorySpanExporter();
  const observed = observe(graph, { describe, onWarning });
  observed.attachObserver(new OTelObserver({ exporter, ...otel }));
  await Promise.allSettled([observed.invoke(input as never, config as never)]);
  await observed.drain();
  return exporter.getFinishedSpans();
}

export function toMilliseconds([seconds, nanoseconds]: [number, number]): number {
  return seconds * 1e3 + nanoseconds / 1e6;
}
