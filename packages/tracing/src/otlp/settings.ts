import { type Context, defaultTextMapGetter, ROOT_CONTEXT, trace } from "@opentelemetry/api";
import { parseKeyPairsIntoRecord, W3CTraceContextPropagator } from "@opentelemetry/core";
import { defaultResource, type Resource, resourceFromAttributes } from "@opentelemetry/resources";
import {
  AlwaysOffSampler,
  AlwaysOnSampler,
  ParentBasedSampler,
  type Sampler,
  TraceIdRatioBasedSampler,
} from "@opentelemetry/sdk-trace-base";

type Env = NodeJS.ProcessEnv;
type Warn = (message: string) => void;

/** OpenTelemetry counts an empty variable as unset. */
export function readVariable(env: Env, name: string): string | undefined {
  return env[name]?.trim() || undefined;
}

function readKeyword(env: Env, name: string): string | undefined {
  return readVariable(env, name)?.toLowerCase();
}

export function isExportOff(env: Env): boolean {
  return (
    readKeyword(env, "OTEL_SDK_DISABLED") === "true" ||
    readKeyword(env, "OTEL_TRACES_EXPORTER") === "none"
  );
}

export function capturesContent(env: Env): boolean {
  const choice =
    readKeyword(env, "OTEL_INSTRUMENTATION_GENAI_CAPTURE_CONTENT") ??
    readKeyword(env, "OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT");
  return choice === "span_only" || choice === "span_and_event" || choice === "true";
}

export function readParentContext(env: Env, warn: Warn): Context {
  const traceparent = readVariable(env, "TRACEPARENT");
  const carrier = { traceparent, tracestate: readVariable(env, "TRACESTATE") };
  const parent = new W3CTraceContextPropagator().extract(
    ROOT_CONTEXT,
    carrier,
    defaultTextMapGetter,
  );
  if (traceparent && !trace.getSpanContext(parent)) {
    warn("TRACEPARENT is not of the form 00-<trace id>-<span id>-<flags>, so a new trace starts.");
  }
  return parent;
}

export function readResource(env: Env): Resource {
  const attributes = parseKeyPairsIntoRecord(readVariable(env, "OTEL_RESOURCE_ATTRIBUTES"));
  const service =
    readVariable(env, "OTEL_SERVICE_NAME") ?? attributes["service.name"] ?? "revtrace";
  return defaultResource().merge(
    resourceFromAttributes({ ...attributes, "service.name": service }),
  );
}

export function createSampler(env: Env, warn: Warn): Sampler {
  const name = readKeyword(env, "OTEL_TRACES_SAMPLER") ?? "parentbased_always_on";
  const rootName = name.replace(/^parentbased_/, "");
  const root = createRootSampler(rootName, env, warn);
  return rootName === name ? root : new ParentBasedSampler({ root });
}

function createRootSampler(name: string, env: Env, warn: Warn): Sampler {
  if (name === "always_off") return new AlwaysOffSampler();
  if (name === "traceidratio") {
    const ratio = Number(readVariable(env, "OTEL_TRACES_SAMPLER_ARG") ?? 1);
    if (ratio >= 0 && ratio <= 1) return new TraceIdRatioBasedSampler(ratio);
    warn("OTEL_TRACES_SAMPLER_ARG is not a number from 0 to 1, so every trace is sampled.");
  } else if (name !== "always_on") {
    warn(
      "OTEL_TRACES_SAMPLER is not always_on, always_off, traceidratio or a parentbased_ form of " +
        "them, so every trace is sampled.",
    );
  }
  return new AlwaysOnSampler();
}
