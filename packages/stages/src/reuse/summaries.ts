import type { ReviewState } from "@revtrace/core";
import { hashJson } from "../shared/digest.ts";
import type { Cache } from "./cache.ts";

/** The summaries of a change's parts, new or reused, in an order that doesn't depend on its units. */
export function collectSummaries({ unitResults, reused }: ReviewState): string[] {
  const all = [
    ...unitResults.map((unit) => unit.summary),
    ...reused.flatMap((file) => file.summaries),
  ];
  return [...new Set(all)].filter(Boolean).sort();
}

export function toSummaryKey(summaries: readonly string[], { fingerprint }: Cache): string {
  return hashJson(["summary", fingerprint, summaries]);
}

export async function recallSummary(
  summaries: readonly string[],
  cache: Cache,
): Promise<string | undefined> {
  const key = toSummaryKey(summaries, cache);
  const value = (await cache.store.getResults(cache.repository, [key])).get(key)?.value;
  return typeof value === "string" ? value : undefined;
}
