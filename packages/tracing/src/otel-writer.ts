import {
  type Attributes,
  type Context,
  context,
  ROOT_CONTEXT,
  type Span,
  SpanKind,
  SpanStatusCode,
  type Tracer,
  type TracerProvider,
  trace,
} from "@opentelemetry/api";
import {
  BasicTracerProvider,
  BatchSpanProcessor,
  type SpanExporter,
  type SpanProcessor,
  type TracerConfig,
} from "@opentelemetry/sdk-trace-base";
import { getErrorType, summarizeError } from "./errors.ts";
import type { SpanEvent } from "./span.ts";

export interface OTelObserverOptions extends Pick<TracerConfig, "resource" | "sampler"> {
  /** Gets the spans in batches, and the last of them when an invocation ends. */
  exporter?: SpanExporter;
  spanProcessors?: SpanProcessor[];
  /** Used in place of a private provider. Flushing it and shutting it down are up to its owner. */
  provider?: TracerProvider;
  /** The parent of each invocation's span. Default: the context in which the graph was invoked. */
  parentContext?: Context;
  /** Puts prompts, replies, tools' arguments and results, and all error messages in the spans. */
  captureContent?: boolean;
  /** Rewrites each error message and each captured text, such as to take out credentials. */
  mask?: (text: string) => string;
}

/** Writes span events as OpenTelemetry spans, and decides what text they may carry. */
export class OTelWriter {
  readonly #options: OTelObserverOptions;
  readonly #tracer: Tracer;
  readonly #privateProvider: BasicTracerProvider | undefined;
  readonly #batcher: BatchSpanProcessor | undefined;
  readonly #open = new Map<string | undefined, Span>();

  constructor(options: OTelObserverOptions) {
    const { exporter, spanProcessors = [], resource, sampler } = options;
    let { provider } = options;
    // The default queue drops spans without a word once it holds 2,048.
    this.#batcher = exporter && new BatchSpanProcessor(exporter, { maxQueueSize: Infinity });
    if (!provider) {
      provider = this.#privateProvider = new BasicTracerProvider({
        resource,
        // Even an undefined sampler would replace the one that the environment names.
        ...(sampler && { sampler }),
        spanProcessors: spanProcessors.concat(this.#batcher ?? []),
      });
    }
    this.#options = options;
    this.#tracer = provider.getTracer("@revtrace/tracing");
  }

  async write(event: SpanEvent): Promise<void> {
    if (event.phase === "started") return this.#start(event);
    this.#end(event);
    if (event.kind === "invocation") await this.#batcher?.forceFlush();
  }

  async shutdown(): Promise<void> {
    await this.#privateProvider?.shutdown();
  }

  #start(event: SpanEvent): void {
    // An observer that is both attached and passed to the call hears everything twice.
    if (this.#open.has(event.id)) return;
    const parent = this.#open.get(event.parentId);
    const span = this.#tracer.startSpan(
      event.name,
      {
        kind: event.kind === "model" ? SpanKind.CLIENT : SpanKind.INTERNAL,
        startTime: event.time,
        attributes: event.attributes,
      },
      parent
        ? trace.setSpan(ROOT_CONTEXT, parent)
        : (this.#options.parentContext ?? context.active()),
    );
    this.#open.set(event.id, span);
    span.setAttributes(this.#serializeContent(event));
  }

  #end(event: SpanEvent): void {
    const span = this.#open.get(event.id);
    if (!span) return;
    this.#open.delete(event.id);
    try {
      span.updateName(event.name).setAttributes(event.attributes);
      if (event.error !== undefined || event.failure !== undefined) this.#markFailed(span, event);
      span.setAttributes(this.#serializeContent(event));
    } finally {
      span.end(event.time);
    }
  }

  #markFailed(span: Span, { kind, error, failure, attributes }: SpanEvent): void {
    const type = attributes["error.type"] ?? getErrorType(error) ?? "_OTHER";
    // A node's or a tool's error may quote the state, as LangGraph's own errors do.
    const quotable = failure ?? (kind === "model" || this.#options.captureContent ? error : type);
    span.setAttribute("error.type", type);
    span.setStatus({
      code: SpanStatusCode.ERROR,
      message: summarizeError(quotable, this.#options.mask),
    });
  }

  /** The SDK drops an attribute that holds an object, so structured content goes as JSON. */
  #serializeContent(event: SpanEvent): Attributes {
    if (!this.#options.captureContent || !event.content) return {};
    const { mask = (text) => text } = this.#options;
    const maskTexts = (_key: string, value: unknown): unknown =>
      typeof value === "string" ? mask(value) : value;
    return Object.fromEntries(
      Object.entries(event.content()).map(([name, value]) => [
        name,
        typeof value === "string" ? mask(value) : JSON.stringify(value, maskTexts),
      ]),
    );
  }
}
