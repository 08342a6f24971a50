import { DisputeAnswer, EarlierFinding, type Finding, Place } from "@revtrace/core";
import { shorten } from "@revtrace/core/internal";
import { z } from "zod";
import { Sha } from "../change.ts";

// Version 1 of what markers hold. Posted comments outlive releases: add only optional fields.

/** Reviewed pushes are counted, because a force push can bring an earlier head back. */
export const ReviewedPush = z.object({ number: z.int().positive(), head: Sha });
export type ReviewedPush = z.infer<typeof ReviewedPush>;

/** One place of a finding, as it is followed from push to push. */
export const TrackedFinding = z.object({
  /** Never changes, and no other finding of the pull request has it. */
  key: z.string(),
  // Its `id` is the one that it had in the latest report.
  ...Place.omit({ suggestion: true, advice: true, excerpt: true }).shape,
  /** The number of the push in which it was found. */
  since: z.int(),
  /** The number of the push whose lines `line` and `endLine` count. */
  placed: z.int(),
  /** It was fixed once, under another key. */
  returned: z.boolean(),
  /** `reason` is the verifier's, or null when the code is gone. */
  fixed: z.object({ push: ReviewedPush, reason: z.string().nullable() }).nullable(),
});
export type TrackedFinding = z.infer<typeof TrackedFinding>;

export const ThreadState = z.object({
  push: ReviewedPush,
  finding: TrackedFinding,
  /** The others that the comment lists. */
  otherPlaces: z.array(TrackedFinding).optional(),
});
export type ThreadState = z.infer<typeof ThreadState>;

/** The places that a comment told its readers of, as they were then. */
export function listTold({ finding, otherPlaces = [] }: ThreadState): TrackedFinding[] {
  return [finding, ...otherPlaces];
}

/** `commentId` is of the thread's first comment, so that a copy in another thread says nothing. */
export const AnswerState = DisputeAnswer.extend({ commentId: z.int() });
export type AnswerState = z.infer<typeof AnswerState>;

export const SummaryState = z.object({
  push: ReviewedPush,
  previous: ReviewedPush.nullable(),
  /** When the run that wrote it began, in milliseconds since 1970. */
  startedAt: z.number(),
  findings: z.array(TrackedFinding),
});
export type SummaryState = z.infer<typeof SummaryState>;

/**
 * The next review looks for this text in the diff, so it gets no ellipsis. Only whole lines are
 * followed into another file, so a line is cut only where too little comes before it.
 */
function cutEvidence(evidence: string, max: number): string {
  if (evidence.length <= max) return evidence;
  const lastBreak = evidence.lastIndexOf("\n", max);
  return evidence.slice(0, lastBreak > 80 ? lastBreak : max).replace(/\p{Cs}$/u, "");
}

export type StoredFields = Omit<
  TrackedFinding,
  "key" | "cause" | "since" | "placed" | "returned" | "fixed"
>;

/** The part of a finding that is stored, with every text bounded. */
export function toStoredFields(finding: Finding): StoredFields {
  const { id, line, endLine, side, severity, category, origin, verdict } = finding;
  return {
    ...{ id, line, endLine, side, severity, category, origin, verdict },
    path: shorten(finding.path, 4096),
    title: shorten(finding.title, 200),
    explanation: shorten(finding.explanation, 1000),
    pattern: shorten(finding.pattern, 100),
    source: shorten(finding.source, 100),
    evidence: cutEvidence(finding.evidence, 4000),
    site: finding.site,
  };
}

export function toEarlierFinding(tracked: TrackedFinding): EarlierFinding {
  return EarlierFinding.parse({ ...tracked, id: tracked.key });
}
