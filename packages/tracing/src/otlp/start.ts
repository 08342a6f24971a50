import { AlwaysOnSampler, BatchSpanProcessor } from "@opentelemetry/sdk-trace-base";
import type { Observer } from "../observer.ts";
import { OTelObserver } from "../otel-observer.ts";
import { readCollector } from "./collector.ts";
import { CollectorExporter } from "./collector-exporter.ts";
import {
  capturesContent,
  createSampler,
  isExportOff,
  readParentContext,
  readResource,
} from "./settings.ts";
import { createSpanPrinter } from "./span-printer.ts";

export interface TracingOutput {
  /** Gets one line for each span in `console` mode. The line may hold a model's text. */
  print(line: string): void;
  warn(message: string): void;
  /** Takes credentials out of each error message and each captured text. */
  mask(text: string): string;
}

export interface Tracing {
  observer: Observer;
  /** Call it after the graph's `drain`. It never rejects, and leaves nothing running. */
  shutdown(): Promise<void>;
}

/** Sets up tracing as the `OTEL_*` variables ask. A bad one rejects with a `CollectorSettingError`. */
export async function startTracing(
  mode: "console" | "otlp",
  env: NodeJS.ProcessEnv,
  { print, warn, mask }: TracingOutput,
): Promise<Tracing> {
  if (mode === "otlp" && isExportOff(env)) return { observer: () => {}, shutdown: async () => {} };
  const shared = {
    parentContext: readParentContext(env, warn),
    captureContent: capturesContent(env),
    mask,
  };

  if (mode === "console") {
    const spanProcessors = [createSpanPrinter(print)];
    const observer = new OTelObserver({
      ...shared,
      spanProcessors,
      sampler: new AlwaysOnSampler(),
    });
    return { observer, shutdown: () => observer.shutdown() };
  }

  const collector = await readCollector(env);
  const exporter = new CollectorExporter(collector);
  // The default queue drops spans without a word once it holds 2,048.
  const batcher = new BatchSpanProcessor(exporter, { maxQueueSize: Infinity });
  const observer = new OTelObserver({
    ...shared,
    spanProcessors: [batcher],
    resource: readResource(env),
    sampler: createSampler(env, warn),
  });
  const stop = async (): Promise<void> => {
    // A wait for a retry can't be cancelled, but it ends within the last batch's timeout.
    const deadline = setTimeout(() => exporter.hangUp(), collector.timeoutMs + 100);
    // The batcher stops waiting at the first failed batch; the exporter waits for all, and counts.
    await Promise.allSettled([observer.shutdown()]);
    await exporter.shutdown();
    clearTimeout(deadline);
    if (exporter.loss) warn(exporter.loss);
  };
  let stopped: Promise<void> | undefined;
  return { observer, shutdown: () => (stopped ??= stop()) };
}
