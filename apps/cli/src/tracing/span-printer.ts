import { SpanStatusCode } from "@opentelemetry/api";
import { hrTimeToMilliseconds } from "@opentelemetry/core";
import type { ReadableSpan, SpanProcessor } from "@opentelemetry/sdk-trace-base";
import { plainText } from "@revtrace/report";

/** Prints each span on one line, as it ends. */
export function spanPrinter(write: (line: string) => void): SpanProcessor {
  return {
    onStart: () => {},
    onEnd: (span) => write(`${plainText(lineOf(span))}\n`),
    forceFlush: async () => {},
    shutdown: async () => {},
  };
}

function lineOf(span: ReadableSpan): string {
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
