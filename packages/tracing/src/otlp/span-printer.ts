import { SpanStatusCode } from "@opentelemetry/api";
import { hrTimeToMilliseconds } from "@opentelemetry/core";
import type { ReadableSpan, SpanProcessor } from "@opentelemetry/sdk-trace-base";

/** Prints each span on one line, as it ends. */
export function createSpanPrinter(print: (line: string) => void): SpanProcessor {
  return {
    onStart: () => {},
    onEnd: (span) => print(formatSpan(span)),
    forceFlush: async () => {},
    shutdown: async () => {},
  };
}

function formatSpan(span: ReadableSpan): string {
  const { traceId, spanId } = span.spanContext();
  const { code, message } = span.status;
  const fields = {
    ...span.attributes,
    trace_id: traceId,
    span_id: spanId,
    parent_id: span.parentSpanContext?.spanId,
  };
  const pairs = Object.entries(fields)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `${name}=${quoted(value)}`);
  return [
    `[span] ${span.name}`,
    `${hrTimeToMilliseconds(span.duration).toFixed(1)} ms`,
    code === SpanStatusCode.ERROR ? `error ${JSON.stringify(message ?? "")}` : "ok",
    pairs.join(" "),
  ].join("  ");
}

/** Quoted wherever a value could pass for another field. */
function quoted(value: unknown): string {
  return typeof value === "string" && /^[\w.:/@+-]+$/.test(value) ? value : JSON.stringify(value);
}
