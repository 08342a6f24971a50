import { setMaxListeners } from "node:events";
import type { ExportResult } from "@opentelemetry/core";
import { OTLPTraceExporter as JsonExporter } from "@opentelemetry/exporter-trace-otlp-http";
import { OTLPTraceExporter as ProtobufExporter } from "@opentelemetry/exporter-trace-otlp-proto";
import type { ReadableSpan, SpanExporter } from "@opentelemetry/sdk-trace-base";
import type { Collector } from "./collector.ts";

type ExporterConfig = NonNullable<ConstructorParameters<typeof JsonExporter>[0]>;

/** OpenTelemetry's exporter, with a count of the spans that were lost and a way to hang up. */
export class CollectorExporter implements SpanExporter {
  readonly #exporter: JsonExporter | ProtobufExporter;
  readonly #origin: string;
  readonly #hangUp = new AbortController();
  #total = 0;
  #lost = 0;
  #firstCause: string | undefined;

  constructor({ url, protocol, headers, compression, timeoutMs, tls }: Collector) {
    const { signal } = this.#hangUp;
    // Every socket listens to it.
    setMaxListeners(0, signal);
    // An agent hands its options, the signal too, to each socket.
    const httpAgentOptions = { keepAlive: true, maxSockets: 8, signal, ...tls };
    this.#origin = url.origin;
    this.#exporter = new (protocol === "http/json" ? JsonExporter : ProtobufExporter)({
      url: url.href,
      headers,
      compression: compression as ExporterConfig["compression"],
      timeoutMillis: timeoutMs,
      // The default drops each batch after the 30th in flight.
      concurrencyLimit: Infinity,
      httpAgentOptions,
    });
  }

  /** A warning about the spans that were lost, if any were. */
  get loss(): string | undefined {
    if (this.#lost === 0) return undefined;
    return (
      `${this.#lost} of ${this.#total} spans were not accepted at ${this.#origin} ` +
      `(${this.#firstCause}). Check the collector and the OTEL_EXPORTER_OTLP_* variables.`
    );
  }

  export(spans: ReadableSpan[], done: (result: ExportResult) => void): void {
    this.#total += spans.length;
    this.#exporter.export(spans, (result) => {
      if (result.error) {
        this.#lost += spans.length;
        this.#firstCause ??= describeFailure(result.error);
      }
      done(result);
    });
  }

  /** Closes every socket. The exporter's own timeout never ends a reply that trickles in. */
  hangUp(): void {
    this.#hangUp.abort();
  }

  shutdown(): Promise<void> {
    return this.#exporter.shutdown();
  }
}

/** Prefers the code, since the message may be the collector's own text and quote a header. */
function describeFailure({ code, message }: Error & { code?: string | number }): string {
  if (code === "ABORT_ERR" || message === "Request timed out") return "no answer in time";
  return typeof code === "number" ? `HTTP ${code}` : (code ?? message);
}
