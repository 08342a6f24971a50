import type { GraphShape } from "./graph.ts";
import type { Invocation } from "./invocation.ts";
import type { NodeEvent } from "./observer.ts";
import type { Span } from "./span.ts";
import { computeChanges, type Fields, snapshotState } from "./state.ts";

export interface Task extends Pick<NodeEvent, "namespace" | "attempt" | "fanOutIndex"> {
  graph: GraphShape;
  name: string;
  input: Fields;
}

export type Outcome = { output: unknown; interrupted?: boolean } | { error: unknown };

/** One attempt of a visible node: its pair of events and its span. */
export class NodeAttempt {
  readonly span: Span;
  readonly #invocation: Invocation;
  readonly #task: Task;
  readonly #started: NodeEvent<Fields>;
  readonly #emit: (event: NodeEvent) => void;

  constructor(invocation: Invocation, task: Task) {
    const { namespace, attempt, fanOutIndex } = task;
    const step = invocation.nextStep();
    const preState = snapshotState(task.graph, task.input);
    const name = namespace.join(".");
    this.#invocation = invocation;
    this.#task = task;
    this.span = invocation.span.startChild({
      kind: "node",
      name,
      attributes: {
        "node.namespace": name,
        "node.step": step,
        "node.attempt": attempt,
        "node.fan_out_index": fanOutIndex,
      },
    });
    this.span.cutOff = (error) => this.complete({ error });
    this.#started = {
      phase: "started",
      invocationId: invocation.span.id,
      step,
      namespace,
      attempt,
      fanOutIndex,
      time: this.span.startedAt,
      preState,
    };
    this.#emit = invocation.nodeChannel();
    this.#emit(this.#started);
  }

  complete(outcome: Outcome): void {
    const { span } = this;
    if (span.ended) return;
    span.cutOffChildren("error" in outcome ? outcome.error : undefined);
    const time = span.sink.now();
    const { inputTokens, outputTokens } = span;
    const latencyMs = Math.round((time - span.startedAt) * 100) / 100;
    const measured = { latencyMs, inputTokens, outputTokens };
    const result = "error" in outcome ? outcome : this.#apply(outcome.output, outcome.interrupted);
    const event: NodeEvent = { ...this.#started, phase: "completed", time, measured, ...result };
    this.#emit(event);
    const end = this.#invocation.described((describe) => describe.node?.(event, measured));
    const attributes = { "node.interrupted": event.interrupted, ...end.attributes };
    span.end({ ...end, attributes, time, error: event.error });
  }

  #apply(output: unknown, interrupted: boolean | undefined): Partial<NodeEvent> {
    const { graph, name, namespace } = this.#task;
    const { preState } = this.#started;
    try {
      const changes = computeChanges(graph, preState, output);
      if (namespace.length === 1) this.#invocation.learnState(changes);
      if (!interrupted) this.#invocation.completedNodes.push(name);
      const postState = { ...preState, ...changes };
      return { postState, changedFields: Object.keys(changes), interrupted };
    } catch (error) {
      // A reducer refused the update, as it is about to do in the graph.
      return { error };
    }
  }
}
