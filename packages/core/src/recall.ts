import { z } from "zod";

/** What the e-trace cache does for one file, and why. */
export const FileRecall = z.object({
  path: z.string(),
  tier: z.enum(["reused", "skeleton", "pattern", "adapt", "miss"]),
  /** The cosine with the nearest past review; null when none was sought or found. */
  similarity: z.number().nullable(),
  why: z.string(),
});
export type FileRecall = z.infer<typeof FileRecall>;
