import type { Phase, SpanDescription, SpanEvent } from "./span.ts";

/** One boundary of one attempt of a node. Its states share values with the graph: only read them. */
export interface NodeEvent<State = unknown> {
  phase: Phase;
  /** Tells apart the invocations that one observer watches at once. */
  invocationId: string;
  /** Counts the invocation's attempts from 0. The two events of an attempt share it. */
  step: number;
  /** The subgraph nodes around this node, then its own name. */
  namespace: string[];
  /** Counts from 1. */
  attempt: number;
  /** The position of the nearest `Send`, or the nearest `fanOutIndex` in the config's metadata. */
  fanOutIndex?: number;
  /** When it happened, in epoch milliseconds. */
  time: number;
  /** What the node was given. */
  preState: State;
  /** `preState` with the node's update applied through the reducers. Absent after an error. */
  postState?: State;
  /** The fields that differ in `postState`, by identity. */
  changedFields?: string[];
  error?: unknown;
  /** The node paused at `interrupt()`. That is no error, and its state is unchanged. */
  interrupted?: boolean;
  /** On `completed` only. */
  measured?: Measured;
}

/** The cost of one attempt. A token count that no model reported is undefined, never 0. */
export interface Measured {
  latencyMs: number;
  inputTokens: number | undefined;
  outputTokens: number | undefined;
}

/** A promise that it returns holds back the invocation's later events, but never the graph. */
export type ObserverFunction<State = unknown> = (event: NodeEvent<State>) => unknown;

export interface ObserverObject<State = unknown> {
  /** The phases that `onEvent` gets. Default: both. */
  readonly phases?: readonly Phase[];
  onEvent?(event: NodeEvent<State>): unknown;
  /** Gets the invocation, its nodes, and their model calls, tool calls and waits, as spans. */
  onSpan?(event: SpanEvent): unknown;
}

export type Observer<State = unknown> = ObserverFunction<State> | ObserverObject<State>;

/** A graph's own names and attributes for its spans. Both are called on completion. */
export interface Describe<State = unknown> {
  invocation?(run: {
    input: State;
    /** The latest known state. */
    state: State;
    error: unknown;
    /** The node's name for each attempt that ran to its end, in order; a name may repeat. */
    completedNodes: string[];
  }): SpanDescription;
  node?(event: NodeEvent<State>, measured: Measured): SpanDescription;
}
