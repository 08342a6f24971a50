import { AlwaysOnSampler, BatchSpanProcessor } from "@opentelemetry/sdk-trace-base";
import { type Observer, OTelObserver } from "@revtrace/tracing";
import { collectorOf } from "./collector.ts";
import { CollectorExporter } from "./collector-exporter.ts";
import { withoutCredentials } from "./credentials.ts";
import {
  capturesContent,
  isExportOff,
  parentContextOf,
  resourceOf,
  samplerOf,
} from "./settings.ts";
import { spanPrinter } from "./span-printer.ts";

/** Leaves room within the 3 seconds that a collector may add to a run. */
const SHUTDOWN_MS = 2500;

export interface Tracing {
  observer: Observer;
  /** Call it after the graph's `drain`. It never rejects, and leaves nothing running. */
  shutdown(): Promise<void>;
}

/** Sets up `--trace`. Rejects with an `InputError` when `env` names no usable collector. */
export async function startTracing(
  mode: "console" | "otlp",
  env: NodeJS.ProcessEnv,
  io: { write(text: string): void; warn(message: string): void },
): Promise<Tracing> {
  if (mode === "otlp" && isExportOff(env)) return { observer: () => {}, shutdown: async () => {} };
  const warn = (message: string): void => io.warn(message);
  const shared = {
    parentContext: parentContextOf(env, warn),
    captureContent: capturesContent(env),
    mask: (text: string) => withoutCredentials(text, env),
  };

  if (mode === "console") {
    const spanProcessors = [spanPrinter((line) => io.write(line))];
    const observer = new OTelObserver({
      ...shared,
      spanProcessors,
      sampler: new AlwaysOnSampler(),
    });
    return { observer, shutdown: () => observer.shutdown() };
  }

  const exporter = new CollectorExporter(await collectorOf(env));
  // The default queue drops spans without a word once it holds 2,048.
  const batcher = new BatchSpanProcessor(exporter, { maxQueueSize: Infinity });
  const observer = new OTelObserver({
    ...shared,
    spanProcessors: [batcher],
    resource: resourceOf(env),
    sampler: samplerOf(env, warn),
  });
  const stop = async (): Promise<void> => {
    const deadline = setTimeout(() => exporter.giveUp(), SHUTDOWN_MS);
    // The batcher stops waiting at the first failed batch; the exporter waits for all, and counts.
    await Promise.allSettled([observer.shutdown()]);
    await exporter.shutdown();
    clearTimeout(deadline);
    if (exporter.loss) warn(exporter.loss);
  };
  let stopped: Promise<void> | undefined;
  return { observer, shutdown: () => (stopped ??= stop()) };
}
