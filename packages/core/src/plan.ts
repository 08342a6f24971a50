import { z } from "zod";
import { FileRecall } from "./recall.ts";
import { FileCoverage, Report, Usage } from "./report.ts";

/** What a review would send, estimated without calling a model. */
export const ReviewPlan = z.object({
  schemaVersion: z.literal(1),
  model: Report.shape.model,
  units: z.array(z.object({ paths: z.array(z.string()), ...Usage.shape })),
  /** The coverage that each file gets if every call succeeds. */
  files: z.array(FileCoverage),
  /** What the cache would do for each file that needs a model; empty when it is off. */
  recalls: z.array(FileRecall),
  /** For a review that finds nothing; each unit with candidates adds a verifier call. */
  usage: Usage,
  /** For a review that finds something in each unit, with a moderate amount of reasoning. */
  likelyUsage: Usage.optional(),
  /** Every look and the verifier reason to their limit, within the budget. */
  highUsage: Usage.optional(),
  warnings: z.array(z.string()),
});
export type ReviewPlan = z.infer<typeof ReviewPlan>;
