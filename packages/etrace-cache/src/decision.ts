import { z } from "zod";
import { Tier } from "./etrace.ts";
import { Residual } from "./gate/residual.ts";
import { PastFinding } from "./review.ts";

export const ETraceMode = z.enum(["skeleton", "pattern", "adapt"]);
export type ETraceMode = z.infer<typeof ETraceMode>;

/** What the cache can do for one change, with all that its hint needs. JSON-safe and masked. */
export const Decision = z.object({
  tier: Tier,
  /** The cosine with the nearest past review, even below the threshold; null when none is near. */
  similarity: z.number().nullable(),
  /** Null on a miss. */
  residual: Residual.nullable(),
  /** One sentence for people. */
  why: z.string(),
  /** The reviews that a `skeleton` or `adapt` hint rests on; empty for the other tiers. */
  past: z.array(
    z.object({ title: z.string(), summary: z.string(), findings: z.array(PastFinding) }),
  ),
  /** The bug-pattern tags of the top K similar reviews. */
  patterns: z.array(z.string()),
});
export type Decision = z.infer<typeof Decision>;

export function miss(why: string, similarity: number | null = null): Decision {
  return { tier: "miss", similarity, residual: null, why, past: [], patterns: [] };
}
