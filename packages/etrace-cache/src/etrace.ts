import { z } from "zod";
import { Review } from "./review.ts";
import { FileSignature } from "./signature.ts";

export const Tier = z.enum(["skeleton", "pattern", "adapt", "miss"]);
export type Tier = z.infer<typeof Tier>;

/** One remembered review. */
export const ETrace = z.object({
  repository: z.string(),
  /** The fingerprint of the model, prompts and config; null when none was given. */
  reviewer: z.string().nullable(),
  /** The hint that the review itself was made with. */
  tier: Tier,
  title: z.string(),
  description: z.string(),
  files: z.array(FileSignature),
  review: Review,
  filesInspected: z.array(z.string()),
  /** Epoch milliseconds. */
  storedAt: z.number(),
  /** Of all the other fields, when its store had a secret. */
  signature: z.string().optional(),
});
export type ETrace = z.infer<typeof ETrace>;

/** Only a review that relied on no past findings may let a later one skip work. */
export function isFullReview({ tier }: ETrace): boolean {
  return tier === "miss" || tier === "pattern";
}

/** Something that the caller keeps under its own key, such as a file's findings for exact reuse. */
export const ResultRecord = z.object({
  key: z.string(),
  repository: z.string(),
  /** Invalidating any of these removes the record. */
  paths: z.array(z.string()),
  /** JSON, stored as it is: mask it first. */
  value: z.unknown(),
});
export type ResultRecord = z.infer<typeof ResultRecord>;

export const StoredResult = ResultRecord.extend(
  ETrace.pick({ storedAt: true, signature: true }).shape,
);
export type StoredResult = z.infer<typeof StoredResult>;
