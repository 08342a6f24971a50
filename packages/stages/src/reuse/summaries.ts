import type { ReviewState } from "@revtrace/core";

/** The summaries of a change's parts, new or reused, in an order that doesn't depend on its units. */
export function collectSummaries({ unitResults, reused }: ReviewState): string[] {
  const all = [
    ...unitResults.map((unit) => unit.summary),
    ...reused.flatMap((file) => file.summaries),
  ];
  return [...new Set(all)].filter(Boolean).sort();
}
