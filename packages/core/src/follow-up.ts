import { z } from "zod";
import { Finding } from "./finding.ts";

/** An open finding from an earlier review of the same change. Any `Finding` is one. */
export const EarlierFinding = Finding.omit({
  endLine: true,
  suggestion: true,
  excerpt: true,
  site: true,
}).partial({ verdict: true });
export type EarlierFinding = z.infer<typeof EarlierFinding>;

/** What became of an earlier finding. A model that doesn't mention it again leaves it `open`. */
export const FollowUp = z.object({
  id: z.string(),
  /** `gone`: its code is no longer in the change. `cleared`: the verifier was shown it, and said so. */
  outcome: z.enum(["open", "gone", "cleared", "dismissed"]),
  /** The report's finding that stands for an open one; null if its file could not be read. */
  findingId: z.string().nullable(),
  /** The verifier's, for a cleared one. */
  reason: z.string().nullable(),
});
export type FollowUp = z.infer<typeof FollowUp>;
