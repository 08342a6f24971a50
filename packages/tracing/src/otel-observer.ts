import type { Context, TracerProvider } from "@opentelemetry/api";
import type { SpanExporter, SpanProcessor, TracerConfig } from "@opentelemetry/sdk-trace-base";
import type { ObserverObject } from "./observer.ts";
import type { OTelWriter } from "./otel-writer.ts";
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

/** Turns each invocation into one OpenTelemetry trace. It registers nothing globally. */
export class OTelObserver implements ObserverObject {
  readonly #options: OTelObserverOptions;
  #writer: Promise<OTelWriter> | undefined;

  constructor(options: OTelObserverOptions = {}) {
    const { provider, exporter, spanProcessors, resource, sampler } = options;
    if (provider && (exporter || spanProcessors || resource || sampler)) {
      throw new TypeError(
        "OTelObserver can't add an exporter, span processors, a resource or a sampler to a given " +
          "provider. Set them on the provider, or leave the provider out.",
      );
    }
    this.#options = options;
  }

  async onSpan(event: SpanEvent): Promise<void> {
    await (await this.#load()).write(event);
  }

  /** Flushes and stops the private provider. Drain the graph first. */
  async shutdown(): Promise<void> {
    await (await this.#load()).shutdown();
  }

  /** On demand, so that a program that only observes never loads OpenTelemetry. */
  #load(): Promise<OTelWriter> {
    this.#writer ??= import("./otel-writer.ts").then(
      ({ OTelWriter }) => new OTelWriter(this.#options),
    );
    return this.#writer;
  }
}
