import { parseOrExplain } from "@revtrace/core/internal";
import { z } from "zod";

/** The part of a finding that the cache keeps. Core's `Finding` fits this shape. */
export const PastFinding = z.object({
  title: z.string(),
  path: z.string().nullish(),
  line: z.number().nullish(),
  severity: z.string().nullish(),
  category: z.string().nullish(),
  explanation: z.string().nullish(),
  evidence: z.string().nullish(),
  suggestion: z.string().nullish(),
  /** A tag for the kind of bug, such as `silent_except`. */
  pattern: z.string().nullish(),
});
export type PastFinding = z.infer<typeof PastFinding>;

export const Review = z.object({
  summary: z.string().nullish(),
  /** Required, so that a review of another shape can't be taken for a clean one. */
  findings: z.array(PastFinding),
  /** Bug-pattern tags beside those of the findings. */
  patterns: z.array(z.string()).nullish(),
});
export type Review = z.infer<typeof Review>;

const MAX_TAG_LENGTH = 60;

/** The review as it is stored: masked, and with all its tags in `patterns`. */
export function toStoredReview(input: unknown, mask: (text: string) => string): Review {
  const parsed = parseOrExplain(Review, input, "A review needs `findings`, each with a `title`.\n");
  const review: Review = JSON.parse(
    JSON.stringify(parsed, (_, value) => (typeof value === "string" ? mask(value) : value)),
  );
  const tags = [...review.findings.map(({ pattern }) => pattern ?? ""), ...(review.patterns ?? [])];
  return { ...review, patterns: normalizeTags(tags) };
}

/** Distinct and in snake_case, which also keeps a tag from carrying any markup. */
export function normalizeTags(patterns: readonly string[]): string[] {
  const tags = patterns.map((pattern) =>
    (pattern.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).join("_").slice(0, MAX_TAG_LENGTH),
  );
  return [...new Set(tags)].filter((tag) => tag !== "");
}

/** Whether `review` has more findings than the `others`, or one of a kind that they lack. */
export function addsFindings(review: Review, others: readonly Review[]): boolean {
  const known = new Set(others.flatMap(({ findings }) => findings.map(toFindingKey)));
  return (
    review.findings.length > others.reduce((sum, { findings }) => sum + findings.length, 0) ||
    review.findings.some((finding) => !known.has(toFindingKey(finding)))
  );
}

function toFindingKey({ path, pattern, title }: PastFinding): string {
  return JSON.stringify([path ?? null, pattern || title]);
}
