import { isCommand } from "@langchain/langgraph";
import { summarizeError } from "./errors.ts";
import { EventQueue } from "./event-queue.ts";
import type { Describe, NodeEvent, ObserverObject } from "./observer.ts";
import { describedEnd, Span, type SpanDescription, type SpanEnd } from "./span.ts";
import type { Fields } from "./state.ts";

export interface InvocationOptions {
  name: string;
  input: unknown;
  /** The current observers, in the order in which they get events. */
  observers(): ObserverObject[];
  describe: Describe;
  busyQueues: Set<EventQueue>;
  warn(message: string): void;
}

/** One run of an observed graph: its queue, its root span, and how far it has come. */
export class Invocation {
  readonly span: Span;
  readonly completedNodes: string[] = [];
  readonly #options: InvocationOptions;
  readonly #queue: EventQueue;
  readonly #warnings = new Set<string>();
  #state: Fields;
  #steps = 0;

  constructor(options: InvocationOptions) {
    const { name, input } = options;
    this.#options = options;
    this.#state = isCommand(input) ? {} : { ...(input as Fields) };
    this.#queue = new EventQueue(options.busyQueues, (error) => this.#warn("An observer", error));
    // Monotonic within the invocation, yet in step with the wall clock in a long-lived process.
    const epoch = Date.now() - performance.now();
    this.span = new Span(
      {
        now: () => epoch + performance.now(),
        channel: () => {
          const observers = options.observers().filter((observer) => observer.onSpan);
          return (event) => this.#queue.push(observers.map((each) => () => each.onSpan?.(event)));
        },
      },
      {
        kind: "invocation",
        name: `invoke_workflow ${name}`,
        attributes: { "gen_ai.operation.name": "invoke_workflow", "gen_ai.agent.name": name },
      },
    );
  }

  nextStep(): number {
    return this.#steps++;
  }

  /** Called once for each attempt, so that whoever sees it start also sees it complete. */
  nodeChannel(): (event: NodeEvent) => void {
    const observers = this.#options.observers().filter((observer) => observer.onEvent);
    return (event) =>
      this.#queue.push(
        observers
          .filter(({ phases }) => phases?.includes(event.phase) ?? true)
          .map((observer) => () => observer.onEvent?.(event)),
      );
  }

  /** Records the latest values of some of the top-level graph's fields. */
  learnState(fields: Fields): void {
    this.#state = { ...this.#state, ...fields };
  }

  described(ask: (describe: Describe) => SpanDescription | undefined): SpanEnd {
    try {
      return describedEnd(ask(this.#options.describe));
    } catch (error) {
      this.#warn("The graph's describe", error);
      return {};
    }
  }

  /** Completes whatever is still open, and then the invocation itself. */
  finish(error?: unknown): void {
    if (this.span.ended) return;
    this.span.cutOffChildren(error);
    const { input } = this.#options;
    const run = { input, state: this.#state, error, completedNodes: this.completedNodes };
    this.span.end({ ...this.described((describe) => describe.invocation?.(run)), error });
    this.#queue.close();
  }

  /** A broken observer fails on every event, so each message is given once. */
  #warn(culprit: string, error: unknown): void {
    try {
      const message = `${culprit} failed: ${summarizeError(error)}`;
      if (this.#warnings.has(message)) return;
      this.#warnings.add(message);
      this.#options.warn(message);
    } catch {
      // The warning handler itself threw. That is ignored, so that delivery continues.
    }
  }
}
