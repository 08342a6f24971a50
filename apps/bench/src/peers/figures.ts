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

/** Undefined where either figure is missing, or the second is 0. */
export function ratio(ours: number | undefined, theirs: number | undefined): number | undefined {
  return ours === undefined || !theirs ? undefined : ours / theirs;
}
