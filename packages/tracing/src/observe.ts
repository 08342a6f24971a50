import { mergeConfigs, type RunnableConfig } from "@langchain/core/runnables";
import type { IterableReadableStream } from "@langchain/core/utils/stream";
import { drainQueues, type EventQueue } from "./event-queue.ts";
import { followStream } from "./follow-stream.ts";
import type { GraphShape } from "./graph.ts";
import { Invocation } from "./invocation.ts";
import type { Describe, Observer, ObserverObject } from "./observer.ts";
import { Recorder } from "./recorder.ts";
import type { Phase } from "./span.ts";

/** Any compiled LangGraph graph. */
export interface ObservableGraph extends GraphShape {
  invoke(input: never, config?: never): Promise<unknown>;
  stream(input: never, config?: never): Promise<IterableReadableStream<unknown>>;
}

export interface ObserveOptions<State> {
  describe?: Describe<State>;
  /** Told when an observer throws. Default: `process.emitWarning`. */
  onWarning?: (message: string) => void;
}

type InputOf<Graph extends ObservableGraph> = Parameters<Graph["invoke"]>[0];
type OutputOf<Graph extends ObservableGraph> = Awaited<ReturnType<Graph["invoke"]>>;
type ConfigOf<Method, State> = (Method extends (input: never, config?: infer Config) => unknown
  ? Config
  : never) & {
  /** They watch this call only, after the attached ones. */
  observers?: readonly Observer<State>[];
};

export interface ObservedGraph<Graph extends ObservableGraph, State = OutputOf<Graph>> {
  invoke(
    input: InputOf<Graph>,
    config?: ConfigOf<Graph["invoke"], State>,
  ): Promise<OutputOf<Graph>>;
  stream(
    input: InputOf<Graph>,
    config?: ConfigOf<Graph["stream"], State>,
  ): Promise<IterableReadableStream<unknown>>;
  /**
   * Watches the invocations that start from now on. After `remove()` it hears of no new node, but
   * still gets the `completed` for each `started` that it got.
   */
  attachObserver(
    observer: Observer<State>,
    options?: { phases?: readonly Phase[] },
  ): { remove(): void };
  /** Waits until the events so far are delivered. Resolves to how many were left at the timeout. */
  drain(options?: { timeoutMs?: number }): Promise<number>;
}

type Config = RunnableConfig & { observers?: readonly Observer<never>[] };

/** Lets observers watch a compiled graph. The graph itself is left as it is. */
export function observe<Graph extends ObservableGraph, State = OutputOf<Graph>>(
  graph: Graph,
  {
    describe = {},
    onWarning = (message) => process.emitWarning(message),
  }: ObserveOptions<State> = {},
): ObservedGraph<Graph, State> {
  const attached = new Set<ObserverObject>();
  const busyQueues = new Set<EventQueue>();

  /** Starts the graph. With nobody watching, there is no invocation and no callback. */
  async function run<Result>(
    method: "invoke" | "stream",
    input: unknown,
    { observers = [], ...config }: Config,
    follow: (result: Result, invocation: Invocation) => Result,
  ): Promise<Result> {
    const start = (withConfig: RunnableConfig): Promise<Result> =>
      graph[method](input as never, withConfig as never) as Promise<Result>;
    const [standing, passed] = [[...attached], observers.map((each) => toObserverObject(each))];
    if (standing.length + passed.length === 0) return start(config);

    const invocation = new Invocation({
      name: config.runName ?? graph.getName(),
      input,
      observers: () => [...standing.filter((each) => attached.has(each)), ...passed],
      describe,
      busyQueues,
      warn: onWarning,
    });
    const recorder = new Recorder(graph, invocation);
    const { callbacks } = mergeConfigs({ callbacks: config.callbacks }, { callbacks: [recorder] });
    try {
      return follow(await start({ ...config, callbacks }), invocation);
    } catch (error) {
      invocation.finish(error);
      throw error;
    }
  }

  return {
    invoke: (input, config) =>
      run<OutputOf<Graph>>("invoke", input, config ?? {}, (output, invocation) => {
        invocation.finish();
        return output;
      }),
    stream: (input, config) =>
      run<IterableReadableStream<unknown>>("stream", input, config ?? {}, (stream, invocation) =>
        followStream(stream, (error) => invocation.finish(error)),
      ),
    attachObserver(observer, options) {
      const subscription = toObserverObject(observer, options?.phases);
      attached.add(subscription);
      return { remove: () => void attached.delete(subscription) };
    },
    drain: ({ timeoutMs = Infinity } = {}) => drainQueues(busyQueues, timeoutMs),
  };
}

function toObserverObject(observer: Observer<never>, phases?: readonly Phase[]): ObserverObject {
  const object = (typeof observer === "function" ? { onEvent: observer } : observer) as
    | ObserverObject
    | undefined;
  if (!object?.onEvent && !object?.onSpan) {
    throw new TypeError("An observer must be a function, or an object with onEvent or onSpan.");
  }
  const chosen = phases ?? object.phases;
  if (chosen?.length === 0 || chosen?.some((phase) => !["started", "completed"].includes(phase))) {
    throw new TypeError('An observer\'s phases must list "started", "completed" or both.');
  }
  return {
    phases: chosen,
    onEvent: object.onEvent?.bind(object),
    onSpan: object.onSpan?.bind(object),
  };
}
