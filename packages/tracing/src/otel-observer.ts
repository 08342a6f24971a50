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
import { errorTypeOf, summaryOf } from "./errors.ts";
import type { ObserverObject } from "./observer.ts";
import type { SpanEvent } from "./span.ts";

interface PrivateProviderOptions extends Pick<TracerConfig, "resource" | "sampler"> {
  /** Gets the spans in batches, and the last of them when an invocation ends. */
  exporter?: SpanExporter;
  spanProcessors?: SpanProcessor[];
}

export interface OTelObserverOptions extends PrivateProviderOptions {
  /** Used in place of a private provider. Flushing it and shutting it down are up to its owner. */
  provider?: TracerProvider;
  /** The parent of each invocation's span. Default: the context in which the graph was invoked. */
  parentContext?: Context;
  /** Puts prompts, replies, tools' arguments and results, and all error messages in the spans. */
  captureContent?: boolean;
}

/** Turns each invocation into one OpenTelemetry trace. It registers nothing globally. */
export class OTelObserver implements ObserverObject {
  readonly #tracer: Tracer;
  readonly #privateProvider: BasicTracerProvider | undefined;
  readonly #batcher: SpanProcessor | undefined;
  readonly #parentContext: Context | undefined;
  readonly #captureContent: boolean;
  readonly #open = new Map<string | undefined, Span>();

  constructor({ provider, parentContext, captureContent, ...own }: OTelObserverOptions = {}) {
    if (provider && Object.values(own).some((option) => option !== undefined)) {
      throw new TypeError(
        "OTelObserver can't add an exporter, span processors, a resource or a sampler to a given " +
          "provider. Set them on the provider, or leave the provider out.",
      );
    }
    const { exporter, spanProcessors = [], ...config } = own;
    // The default queue drops spans without a word once it holds 2,048.
    this.#batcher = exporter && new BatchSpanProcessor(exporter, { maxQueueSize: Infinity });
    if (!provider) {
      this.#privateProvider = new BasicTracerProvider({
        ...Object.fromEntries(Object.entries(config).filter(([, value]) => value !== undefined)),
        spanProcessors: spanProcessors.concat(this.#batcher ?? []),
      });
      provider = this.#privateProvider;
    }
    this.#tracer = provider.getTracer("@revtrace/tracing");
    this.#parentContext = parentContext;
    this.#captureContent = captureContent ?? false;
  }

  async onSpan(event: SpanEvent): Promise<void> {
    if (event.phase === "started") return this.#start(event);
    this.#end(event);
    if (event.kind === "invocation") await this.#batcher?.forceFlush();
  }

  /** Flushes and stops the private provider. Drain the graph first. */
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
      parent ? trace.setSpan(ROOT_CONTEXT, parent) : (this.#parentContext ?? context.active()),
    );
    this.#open.set(event.id, span);
    span.setAttributes(this.#contentOf(event));
  }

  #end(event: SpanEvent): void {
    const span = this.#open.get(event.id);
    if (!span) return;
    this.#open.delete(event.id);
    try {
      span.updateName(event.name).setAttributes(event.attributes);
      if (event.error !== undefined || event.failure !== undefined) this.#markFailed(span, event);
      span.setAttributes(this.#contentOf(event));
    } finally {
      span.end(event.time);
    }
  }

  #markFailed(span: Span, { kind, error, failure, attributes }: SpanEvent): void {
    const type = attributes["error.type"] ?? errorTypeOf(error) ?? "_OTHER";
    // A node's or a tool's error may quote the state, as LangGraph's own errors do.
    const quotable = failure ?? (kind === "model" || this.#captureContent ? error : type);
    span.setAttribute("error.type", type);
    span.setStatus({ code: SpanStatusCode.ERROR, message: summaryOf(quotable) });
  }

  /** The SDK drops an attribute that holds an object, so structured content goes as JSON. */
  #contentOf(event: SpanEvent): Attributes {
    if (!this.#captureContent || !event.content) return {};
    return Object.fromEntries(
      Object.entries(event.content()).map(([name, value]) => [
        name,
        typeof value === "string" ? value : JSON.stringify(value),
      ]),
    );
  }
}
