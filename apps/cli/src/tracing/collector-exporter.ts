import http, { type IncomingMessage } from "node:http";
import https from "node:https";
import { buffer } from "node:stream/consumers";
import { setTimeout } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { type ExportResult, ExportResultCode } from "@opentelemetry/core";
import { JsonTraceSerializer, ProtobufTraceSerializer } from "@opentelemetry/otlp-transformer";
import type { ReadableSpan, SpanExporter } from "@opentelemetry/sdk-trace-base";
import { messageOf } from "@revtrace/core";
import { plainText } from "@revtrace/report";
import pRetry, { AbortError } from "p-retry";
import type { Collector } from "./collector.ts";

const ENCODINGS = {
  "http/protobuf": { serializer: ProtobufTraceSerializer, contentType: "application/x-protobuf" },
  "http/json": { serializer: JsonTraceSerializer, contentType: "application/json" },
};
const RETRYABLE_STATUSES = new Set([429, 502, 503, 504]);
const MAX_CAUSE_CHARS = 200;

/**
 * Sends spans over OTLP/HTTP, and counts those that don't arrive. OpenTelemetry's own exporters
 * can't be stopped: their retry timers and sockets keep a process alive for 10 seconds and more.
 */
export class CollectorExporter implements SpanExporter {
  readonly #collector: Collector;
  readonly #client: typeof http | typeof https;
  readonly #agent: http.Agent;
  readonly #stop = new AbortController();
  readonly #sending = new Set<Promise<void>>();
  #total = 0;
  #lost = 0;
  #firstCause: string | undefined;

  constructor(collector: Collector) {
    this.#collector = collector;
    this.#client = collector.url.protocol === "https:" ? https : http;
    this.#agent = new this.#client.Agent({ keepAlive: true, maxSockets: 8, ...collector.tls });
  }

  /** A warning about the spans that were lost, if any were. */
  get loss(): string | undefined {
    if (this.#lost === 0) return undefined;
    const cause = plainText(this.#firstCause?.slice(0, MAX_CAUSE_CHARS) ?? "");
    return (
      `${this.#lost} of ${this.#total} spans were not accepted at ${this.#collector.url.origin} ` +
      `(${cause}). Check the collector and the OTEL_EXPORTER_OTLP_* variables.`
    );
  }

  export(spans: ReadableSpan[], done: (result: ExportResult) => void): void {
    const timeout = AbortSignal.timeout(this.#collector.timeoutMs);
    const signal = AbortSignal.any([this.#stop.signal, timeout]);
    this.#total += spans.length;
    const sending = this.#send(spans, signal)
      .then(
        () => done({ code: ExportResultCode.SUCCESS }),
        (error: NodeJS.ErrnoException) => {
          this.#lose(spans.length, signal.aborted ? "no answer in time" : causeOf(error));
          done({ code: ExportResultCode.FAILED, error });
        },
      )
      .finally(() => this.#sending.delete(sending));
    this.#sending.add(sending);
  }

  /** Ends every request and every wait for a retry. */
  giveUp(): void {
    this.#stop.abort();
  }

  async shutdown(): Promise<void> {
    await Promise.all(this.#sending);
    this.#agent.destroy();
  }

  async #send(spans: ReadableSpan[], signal: AbortSignal): Promise<void> {
    const { serializer } = ENCODINGS[this.#collector.protocol];
    const encoded = serializer.serializeRequest(spans) ?? new Uint8Array();
    const body = this.#collector.gzip ? gzipSync(encoded) : encoded;
    const reply = await pRetry(() => this.#post(body, signal), {
      retries: 2,
      minTimeout: 200,
      signal,
    });
    const { rejectedSpans, errorMessage } = partialSuccessOf(() =>
      serializer.deserializeResponse(reply),
    );
    // JSON carries a 64-bit count as a string.
    const rejected = Math.min(Number(rejectedSpans), spans.length);
    if (rejected > 0) this.#lose(rejected, errorMessage || "rejected");
  }

  async #post(body: Uint8Array, signal: AbortSignal): Promise<Buffer> {
    const { url, protocol, gzip } = this.#collector;
    const headers = {
      ...this.#collector.headers,
      "content-type": ENCODINGS[protocol].contentType,
      ...(gzip && { "content-encoding": "gzip" }),
    };
    const response = await new Promise<IncomingMessage>((resolve, reject) => {
      const options = { method: "POST", headers, agent: this.#agent, signal };
      this.#client.request(url, options, resolve).on("error", reject).end(body);
    });
    const reply = await buffer(response);
    const status = response.statusCode ?? 0;
    if (status >= 200 && status < 300) return reply;
    if (!RETRYABLE_STATUSES.has(status)) throw new AbortError(`HTTP ${status}`);
    const retryAfterMs = Number(response.headers["retry-after"]) * 1000;
    if (retryAfterMs >= this.#collector.timeoutMs) throw new AbortError(`HTTP ${status}`);
    if (retryAfterMs > 0) await setTimeout(retryAfterMs, undefined, { signal }).catch(() => {});
    throw new Error(`HTTP ${status}`);
  }

  #lose(spans: number, cause: string): void {
    this.#lost += spans;
    this.#firstCause ??= cause;
  }
}

type Reply = ReturnType<typeof JsonTraceSerializer.deserializeResponse>;

/** The status has said that the batch was taken, so a body that can't be read changes nothing. */
function partialSuccessOf(read: () => Reply): NonNullable<Reply["partialSuccess"]> {
  try {
    return read().partialSuccess ?? {};
  } catch {
    return {};
  }
}

/** A refused connection to a name with several addresses has a code, and an empty message. */
function causeOf(error: NodeJS.ErrnoException): string {
  return error.code ?? messageOf(error);
}
