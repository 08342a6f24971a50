import type { Measured, NodeEvent, ObserverObject } from "./observer.ts";

/** Sums over completed attempts. Those that ran in parallel each add their own time. */
export interface NodeMetrics extends Measured {
  attempts: number;
  errors: number;
}

export interface Metrics extends NodeMetrics {
  /** Counts both `started` and `completed` events. */
  events: number;
  /** The dotted namespace of each attempt, in the order in which they started. */
  order: string[];
  /** By dotted namespace. */
  namespaces: Record<string, NodeMetrics>;
}

const NOTHING: NodeMetrics = {
  attempts: 0,
  errors: 0,
  latencyMs: 0,
  inputTokens: undefined,
  outputTokens: undefined,
};

/** Adds up everything it watches. For one invocation's figures, pass it to that call alone. */
export class MetricsCollector implements ObserverObject {
  readonly #order: string[] = [];
  readonly #namespaces = new Map<string, NodeMetrics>();
  #events = 0;

  onEvent({ namespace, measured, error }: NodeEvent): void {
    const name = namespace.join(".");
    this.#events += 1;
    if (!measured) {
      this.#order.push(name);
      return;
    }
    const attempt = { ...measured, attempts: 1, errors: error === undefined ? 0 : 1 };
    this.#namespaces.set(name, sum(this.#namespaces.get(name) ?? NOTHING, attempt));
  }

  /** The figures for the events delivered so far; drain the graph first. */
  snapshot(): Metrics {
    return {
      events: this.#events,
      ...[...this.#namespaces.values()].reduce(sum, NOTHING),
      order: [...this.#order],
      namespaces: Object.fromEntries(this.#namespaces),
    };
  }
}

function sum(a: NodeMetrics, b: NodeMetrics): NodeMetrics {
  return {
    attempts: a.attempts + b.attempts,
    errors: a.errors + b.errors,
    latencyMs: a.latencyMs + b.latencyMs,
    inputTokens: sumKnown(a.inputTokens, b.inputTokens),
    outputTokens: sumKnown(a.outputTokens, b.outputTokens),
  };
}

function sumKnown(a: number | undefined, b: number | undefined): number | undefined {
  return a === undefined ? b : a + (b ?? 0);
}
