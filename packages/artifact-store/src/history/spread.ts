import { z } from "zod";

export const Spread = z.object({ median: z.number(), p95: z.number() });
export type Spread = z.infer<typeof Spread>;

/** Of the known values; null when there are none. The p95 is by nearest rank, so it did occur. */
export function computeSpread(values: (number | null)[]): Spread | null {
  const sorted = new Float64Array(values.filter((value) => value !== null)).sort();
  const lower = sorted[Math.floor((sorted.length - 1) / 2)];
  const upper = sorted[Math.floor(sorted.length / 2)];
  const p95 = sorted[Math.ceil((sorted.length * 95) / 100) - 1];
  if (lower === undefined || upper === undefined || p95 === undefined) return null;
  return { median: (lower + upper) / 2, p95 };
}
