import type { ObserverObject } from "./observer.ts";
import type { OTelObserverOptions, OTelWriter } from "./otel-writer.ts";
import type { SpanEvent } from "./span.ts";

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
