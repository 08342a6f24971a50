import { randomUUID } from "node:crypto";

export type Phase = "started" | "completed";

export interface SpanDescription {
  name?: string;
  attributes?: Record<string, string | number | boolean | undefined>;
  /** Marks the span as failed, for a failure that was returned as data. */
  error?: string;
}

export type SpanAttributes = Record<string, string | number | boolean | string[] | undefined>;

/** The start or the end of a span. The end may change its name, and adds to its attributes. */
export interface SpanEvent {
  phase: Phase;
  kind: "invocation" | "node" | "model" | "tool" | "wait";
  id: string;
  /** Undefined for the invocation. */
  parentId: string | undefined;
  name: string;
  /** In epoch milliseconds. */
  time: number;
  /** Holds no prompt, reply or state. */
  attributes: SpanAttributes;
  /** What was thrown. Its message may quote a prompt or the state. */
  error?: unknown;
  /** The message of a failure that the graph's `describe` reported. */
  failure?: string;
  /** Prompts, replies, and tools' arguments and results, by attribute name. */
  content?(): Record<string, unknown>;
}

export type SpanStart = Pick<SpanEvent, "kind" | "name" | "attributes"> &
  Partial<Pick<SpanEvent, "time" | "content">>;
export type SpanEnd = Partial<
  Pick<SpanEvent, "name" | "time" | "attributes" | "error" | "failure" | "content">
>;

export interface SpanSink {
  now(): number;
  /** Called once for each span, so that whoever sees it start also sees it end. */
  channel(): (event: SpanEvent) => void;
}

/** A stretch of work that ends exactly once, and never after its parent. */
export class Span {
  readonly id = randomUUID();
  readonly startedAt: number;
  readonly sink: SpanSink;
  /** Summed over the model calls directly under this span. */
  inputTokens: number | undefined;
  outputTokens: number | undefined;
  /** Ends this span when its parent ends first. */
  cutOff = (error: unknown): void => this.end({ error });

  readonly #parent: Span | undefined;
  readonly #children = new Set<Span>();
  readonly #identity: Pick<SpanEvent, "kind" | "id" | "parentId" | "name">;
  readonly #emit: (event: SpanEvent) => void;
  #ended = false;

  constructor(sink: SpanSink, start: SpanStart, parent?: Span) {
    this.sink = sink;
    this.startedAt = start.time ?? sink.now();
    this.#parent = parent;
    this.#identity = { kind: start.kind, id: this.id, parentId: parent?.id, name: start.name };
    this.#emit = sink.channel();
    this.#emit({ ...start, ...this.#identity, phase: "started", time: this.startedAt });
  }

  get ended(): boolean {
    return this.#ended;
  }

  startChild(start: SpanStart): Span {
    const child = new Span(this.sink, start, this);
    this.#children.add(child);
    return child;
  }

  cutOffChildren(error: unknown): void {
    for (const child of this.#children) child.cutOff(error ?? new AbandonedError());
  }

  end(end: SpanEnd = {}): void {
    if (this.#ended) return;
    this.#ended = true;
    this.cutOffChildren(end.error);
    if (this.#parent) this.#parent.#children.delete(this);
    this.#emit({
      ...end,
      ...this.#identity,
      phase: "completed",
      name: end.name ?? this.#identity.name,
      time: end.time ?? this.sink.now(),
      attributes: end.attributes ?? {},
    });
  }
}

export function describedEnd({ name, attributes, error }: SpanDescription = {}): SpanEnd {
  return { name, attributes, failure: error };
}

class AbandonedError extends Error {
  override readonly name = "AbandonedError";
  override readonly message = "It was still running when its caller ended.";
}
