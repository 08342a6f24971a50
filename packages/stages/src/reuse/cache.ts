import type { ModelDriver } from "@revtrace/core";
import type { ETraceMode, PRReviewETraceStore, ResultRecord } from "@revtrace/etrace-cache";
import type { z } from "zod";
import { CODE_DIGEST } from "../code-digest.ts";
import type { ModelPool } from "../runtime/calling/model-pool.ts";
import { hashJson } from "../shared/digest.ts";
import type { ReviewerOptions, ReviewSettings } from "../shared/options.ts";
import type { Rules } from "../shared/rules.ts";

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
export function createCache(
  { etraceStore: store, repository = "", workspace, context }: ReviewerOptions,
  settings: ReviewSettings,
  rules: Rules,
  models: ModelPool | undefined,
): Cache | undefined {
  if (!store || settings.etrace === "off" || !models) return undefined;
  const { drivers, limits } = models;
  if (drivers.some(([, driver]) => driver.standIn)) return undefined;
  const fingerprint = hashJson({
    models: drivers.map(([stage, driver]) => [stage, ...describeDriver(driver)]).sort(),
    limits,
    code: CODE_DIGEST,
    // `minSeverity` only decides what is listed, which happens after the cache.
    config: [settings.effort, settings.maxRetries, { ...rules.config, minSeverity: null }],
    instructions: settings.instructions || null,
    sources: [workspace !== undefined, context !== undefined],
  });
  return { store, repository, mode: settings.etrace, fingerprint, warnings: [] };
}

function describeDriver(driver: ModelDriver): unknown[] {
  const { provider, id, server, revision, takesTools, contextWindow, maxOutputTokens } = driver;
  return [provider, id, server, revision, takesTools, contextWindow, maxOutputTokens];
}

/** Runs `work` with the store's warnings going to the run's report. */
export function withCacheWarnings<T>(cache: Cache | undefined, work: () => Promise<T>): Promise<T> {
  if (!cache) return work();
  return cache.store.withWarnings((message) => cache.warnings.push(message), work);
}

/** What a run keeps for later ones, beside the reviews that serve as hints. */
type Kind = "file" | "summary" | "comparison";

export function toResult(cache: Cache, kind: Kind, key: unknown, value: unknown): ResultRecord {
  return { key: toStoreKey(cache, kind, key), repository: cache.repository, paths: [], value };
}

/** Each key's value, in order; undefined where none is stored that fits the schema. */
export async function readResults<T>(
  cache: Cache | undefined,
  kind: Kind,
  keys: readonly unknown[],
  schema: z.ZodType<T>,
): Promise<(T | undefined)[]> {
  if (!cache || keys.length === 0) return [];
  const storeKeys = keys.map((key) => toStoreKey(cache, kind, key));
  const stored = await cache.store.getResults(cache.repository, storeKeys);
  return storeKeys.map((key) => schema.safeParse(stored.get(key)?.value).data);
}

function toStoreKey({ fingerprint }: Cache, kind: Kind, key: unknown): string {
  return hashJson([kind, fingerprint, key]);
}
