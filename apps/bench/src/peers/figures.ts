export interface Interval {
  startedAt: number;
  endedAt: number;
}

/** The length of the longest chain of calls in which each starts after the one before it ended. */
export function serialRoundTrips(calls: readonly Interval[]): number {
  let [length, freeAt] = [0, Number.NEGATIVE_INFINITY];
  // The call that ends first always leaves the most room for the rest of the chain.
  for (const { startedAt, endedAt } of calls.toSorted((a, b) => a.endedAt - b.endedAt)) {
    if (startedAt >= freeAt) [length, freeAt] = [length + 1, endedAt];
  }
  return length;
}

/** The nearest rank in a sorted list. */
export function atPercentile<T>(sorted: readonly T[], percentile: number): T {
  const item = sorted[Math.max(0, Math.ceil((sorted.length * percentile) / 100) - 1)];
  if (item === undefined) throw new Error("There is nothing to choose from.");
  return item;
}

export function median(values: readonly number[]): number {
  const ascending = values.toSorted((a, b) => a - b);
  return (atPercentile(ascending, 50) + atPercentile(ascending.toReversed(), 50)) / 2;
}

/** Undefined where either figure is missing, or the second is 0. */
export function ratio(ours: number | undefined, theirs: number | undefined): number | undefined {
  return ours === undefined || !theirs ? undefined : ours / theirs;
}
