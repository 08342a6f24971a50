import type { ModelDriver } from "@revtrace/core";
import type { ETraceMode, PRReviewETraceStore } from "@revtrace/etrace-cache";
import { CODE_DIGEST } from "../code-digest.ts";
import type { Run } from "../review/run.ts";
import { digestOf } from "../shared/digest.ts";
import type { ReviewerOptions } from "../shared/options.ts";

/** The store as one run uses it. */
export interface Cache {
  store: PRReviewETraceStore;
  repository: string;
  mode: ETraceMode;
  /** Of the models, our own code and the config. Nothing is reused across two of them. */
  fingerprint: string;
  /** What the store had to say during the run. */
  warnings: string[];
}

/** Undefined when the cache is off, or no real model reads the change. */
export function cacheOf(
  { etraceStore: store, repository = "" }: ReviewerOptions,
  run: Pick<Run, "settings" | "rules" | "reader" | "workspace" | "context">,
): Cache | undefined {
  const { settings, reader } = run;
  if (!store || settings.etrace === "off" || reader.kind !== "model") return undefined;
  const { drivers, room } = reader.panel;
  if (drivers.some(([, driver]) => driver.standIn)) return undefined;
  const fingerprint = digestOf({
    models: drivers.map(([stage, driver]) => [stage, ...describeDriver(driver)]).sort(),
    room,
    code: CODE_DIGEST,
    config: [settings.effort, settings.maxRetries, run.rules.config],
    sources: [run.workspace !== undefined, run.context !== undefined],
  });
  return { store, repository, mode: settings.etrace, fingerprint, warnings: [] };
}

function describeDriver(driver: ModelDriver): unknown[] {
  const { provider, id, server, revision, takesTools, contextWindow, maxOutputTokens } = driver;
  return [provider, id, server, revision, takesTools, contextWindow, maxOutputTokens];
}

/** Runs `work` with the store's warnings going to the run's report. */
export function withCacheWarnings<T>({ cache }: Run, work: () => Promise<T>): Promise<T> {
  if (!cache) return work();
  return cache.store.withWarnings((message) => cache.warnings.push(message), work);
}
