import { InputError, parseDiff } from "@revtrace/core";
import { findSecrets, maskSecrets } from "@revtrace/secrets";
import { z } from "zod";
import type { PRSignature } from "./signature.ts";

/** Core's `Finding` is one. */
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
/** A shorter secret would also be found inside ordinary words. */
const MIN_ECHO_LENGTH = 6;
const MAX_ECHOES = 200;

/** The review as it is stored: masked, and with all its tags in `patterns`. */
export function storedReviewOf(input: unknown, mask: (text: string) => string): Review {
  const parsed = Review.safeParse(input);
  if (!parsed.success) {
    throw new InputError(
      `A review needs \`findings\`, each with a \`title\`.\n${z.prettifyError(parsed.error)}`,
    );
  }
  const review: Review = JSON.parse(
    JSON.stringify(parsed.data, (_, value) => (typeof value === "string" ? mask(value) : value)),
  );
  const tags = [...review.findings.map(({ pattern }) => pattern ?? ""), ...(review.patterns ?? [])];
  return { ...review, patterns: tagsOf(tags) };
}

/** Distinct and in snake_case, which also keeps a tag from carrying any markup. */
export function tagsOf(patterns: readonly string[]): string[] {
  const tags = patterns.map((pattern) =>
    (pattern.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).join("_").slice(0, MAX_TAG_LENGTH),
  );
  return [...new Set(tags)].filter((tag) => tag !== "");
}

/**
 * Masks secrets, and also the diff's own secrets where a review quotes them without the code that
 * gives them away ("the password hunter2 is hard-coded").
 */
export function maskerFor(change: PRSignature): (text: string) => string {
  const files = typeof change === "string" ? parseDiff(change).files : [];
  const secrets = files.flatMap(({ path, hunks }) => {
    const text = hunks.flatMap(({ lines }) => lines.map((line) => line.text)).join("\n");
    return findSecrets(text, { path }).map(({ start, end }) => text.slice(start, end));
  });
  const echoes = [...new Set(secrets)]
    .filter((secret) => secret.length >= MIN_ECHO_LENGTH)
    .slice(0, MAX_ECHOES);
  return (text) =>
    echoes.reduce((rest, echo) => rest.replaceAll(echo, "[REDACTED]"), maskSecrets(text));
}
