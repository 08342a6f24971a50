import { mergeConfigs, Runnable, type RunnableConfig } from "@langchain/core/runnables";
import type { IterableReadableStream } from "@langchain/core/utils/stream";
import { drainQueues, type EventQueue } from "./event-queue.ts";
import { followStream } from "./follow-stream.ts";
import type { GraphShape } from "./graph.ts";
import { Invocation } from "./invocation.ts";
import type { Describe, Observer, ObserverObject } from "./observer.ts";
import { Recorder } from "./recorder.ts";
import type { Phase } from "./span.ts";

/** Any compiled LangGraph graph, or an agent from `createAgent`. */
export type ObservableGraph = (GraphShape | { graph: GraphShape }) & {
  invoke(input: never, config?: never): Promise<unknown>;
  stream(input: never, config?: never): Promise<IterableReadableStream<unknown>>;
};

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
  observers: readonly Observer<State>[] | undefined;
};

/** It has all that the original has, with the same types. */
export type ObservedGraph<Graph extends ObservableGraph, State = OutputOf<Graph>> = Observing<
  Graph,
  State
> &
  Graph;

interface Observing<Graph extends ObservableGraph, State> {
  invoke(input: InputOf<Graph>, config: ConfigOf<Graph["invoke"], State>): Promise<OutputOf<Graph>>;
  stream(
    input: InputOf<Graph>,
    config: ConfigOf<Graph["stream"], State>,
  ): Promise<IterableReadableStream<unknown>>;
  /**
   * Watches the invocations that start from now on. After `remove()` it hears of no new node, but
   * still gets the `completed` for each `started` that it got.
   */
  attachObserver(
    observer: Observer<State>,
    options?: { phases?: readonly Phase[] },
  ): { remove(): void };
  /**
   * Waits until the events so far are delivered. Resolves to how many were left at the timeout.
   * Those are dropped when the next invocation starts.
   */
  drain(options?: { timeoutMs?: number }): Promise<number>;
}

type Config = RunnableConfig & { observers?: readonly Observer<never>[] };

/** What an observed graph shares with those that its `withConfig` makes. */
interface Audience extends Required<ObserveOptions<unknown>> {
  attached: Set<ObserverObject>;
  busyQueues: Set<EventQueue>;
}

/** Gives a stand-in for the graph that observers can watch. The graph itself is left as it is. */
export function observe<Graph extends ObservableGraph, State = OutputOf<Graph>>(
  graph: Graph,
  {
    describe = {},
    onWarning = (message) => process.emitWarning(message),
  }: ObserveOptions<State> = {},
): ObservedGraph<Graph, State> {
  const audience: Audience = { describe, onWarning, attached: new Set(), busyQueues: new Set() };
  return createStandIn(graph, audience) as ObservedGraph<Graph, State>;
}

function createStandIn(graph: ObservableGraph, audience: Audience): ObservableGraph {
  const { attached, busyQueues, describe, onWarning } = audience;
  const shape = "nodes" in graph ? graph : graph.graph;
  const call = (method: string, ...args: unknown[]): unknown =>
    Reflect.get(graph, method).apply(graph, args);

  /** Starts the graph. With nobody watching, there is no invocation and no callback. */
  function run(
    method: "invoke" | "stream" | "streamEvents",
    input: unknown,
    { observers = [], ...config }: Config = {},
    ...rest: unknown[]
  ): unknown {
    for (const queue of busyQueues) queue.dropIfOverdue();
    const [standing, passed] = [[...attached], observers.map((each) => toObserverObject(each))];
    if (standing.length + passed.length === 0) return call(method, input, config, ...rest);

    const invocation = new Invocation({
      name: config.runName ?? shape.getName(),
      input,
      observers: () => [...standing.filter((each) => attached.has(each)), ...passed],
      describe,
      busyQueues,
      warn: onWarning,
    });
    const recorder = new Recorder(shape, invocation);
    const { callbacks } = mergeConfigs({ callbacks: config.callbacks }, { callbacks: [recorder] });
    const finish = (error?: unknown): void => invocation.finish(error);
    const fail = (error: unknown): never => {
      finish(error);
      throw error;
    };
    const follow = (result: unknown): unknown => {
      if (method === "invoke") finish();
      else if (result instanceof ReadableStream) return followStream(result, finish);
      // Version 3 of `streamEvents` gives a run, with several streams.
      else (result as { output: Promise<unknown> }).output.then(() => finish(), finish);
      return result;
    };
    try {
      const started = call(method, input, { ...config, callbacks }, ...rest);
      return started instanceof Promise ? started.then(follow, fail) : follow(started);
    } catch (error) {
      return fail(error);
    }
  }

  const overrides = {
    invoke: async (input: unknown, config?: Config) => run("invoke", input, config),
    stream: async (input: unknown, config?: Config) => run("stream", input, config),
    streamEvents: run.bind(undefined, "streamEvents"),
    withConfig: (config: unknown) =>
      createStandIn(call("withConfig", config) as ObservableGraph, audience),
    attachObserver(observer: Observer<never>, options?: { phases?: readonly Phase[] }) {
      const subscription = toObserverObject(observer, options?.phases);
      attached.add(subscription);
      return { remove: () => void attached.delete(subscription) };
    },
    drain: ({ timeoutMs = Infinity } = {}) => drainQueues(busyQueues, timeoutMs),
  };
  return new Proxy(graph, {
    get(_, key) {
      if (Object.hasOwn(overrides, key)) return Reflect.get(overrides, key);
      const value: unknown = Reflect.get(graph, key);
      // Runnable's own methods, such as `batch`, reach `invoke` through the stand-in. The others
      // need the graph's private fields.
      const isGeneric = key === "constructor" || value === Reflect.get(Runnable.prototype, key);
      return typeof value === "function" && !isGeneric ? value.bind(graph) : value;
    },
    set: (_, key, value) => Reflect.set(graph, key, value),
  });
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
