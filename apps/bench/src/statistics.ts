export function sum(amounts: readonly number[]): number {
  return amounts.reduce((total, amount) => total + amount, 0);
}

export function percent(part: number, whole: number): string {
  return whole === 0 ? "–" : `${((100 * part) / whole).toFixed(1)}%`;
}

/** The nearest rank in a sorted list. */
export function atPercentile<T>(sorted: readonly T[], rank: number): T {
  const item = sorted[Math.max(0, Math.ceil((sorted.length * rank) / 100) - 1)];
  if (item === undefined) throw new Error("There is nothing to choose from.");
  return item;
}

/** By nearest rank, to one decimal. */
export function percentile(values: readonly number[], rank: number): number {
  const ascending = values.toSorted((a, b) => a - b);
  return Number(atPercentile(ascending, rank).toFixed(1));
}

export function median(values: readonly number[]): number {
  const ascending = values.toSorted((a, b) => a - b);
  return (atPercentile(ascending, 50) + atPercentile(ascending.toReversed(), 50)) / 2;
}
