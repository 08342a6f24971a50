import type { ETraceMode, PRReviewETraceStore } from "@revtrace/etrace-cache";
import manifest from "../../package.json" with { type: "json" };
import { digestOf } from "../digest.ts";
import type { ReviewerOptions } from "../options.ts";
import * as instructions from "../prompts/instructions.ts";
import type { Run } from "../run.ts";

/** The store as one run uses it. */
export interface Cache {
  store: PRReviewETraceStore;
  repository: string;
  mode: ETraceMode;
  /** Of the models, the prompts and the config. Nothing is reused across two of them. */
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
    models: drivers
      .map(([stage, { provider, id, server }]) => [stage, provider, id, server])
      .sort(),
    room,
    // The release stands for the code that lays prompts out and reads their replies.
    prompts: [
      manifest.version,
      Object.values(instructions).filter((text) => typeof text !== "function"),
    ],
    config: [settings.effort, settings.maxRetries, run.rules.config],
    sources: [run.workspace !== undefined, run.context !== undefined],
  });
  return { store, repository, mode: settings.etrace, fingerprint, warnings: [] };
}

/** Runs `work` with the store's warnings going to the run's report. */
export async function withCacheWarnings<T>({ cache }: Run, work: () => Promise<T>): Promise<T> {
  const stopListening = cache?.store.onWarning((message) => cache.warnings.push(message));
  try {
    return await work();
  } finally {
    stopListening?.();
  }
}
