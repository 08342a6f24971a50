import { z } from "zod";
import { DiffLine } from "./diff/model.ts";

/** Most severe first. */
export const Severity = z.enum(["critical", "high", "medium", "low"]);
export type Severity = z.infer<typeof Severity>;

/** Negative when `a` is more severe than `b`. */
export function compareSeverity(a: Severity, b: Severity): number {
  return Severity.options.indexOf(a) - Severity.options.indexOf(b);
}

export const Category = z.enum([
  "security",
  "correctness",
  "performance",
  "testing",
  "maintainability",
]);
export type Category = z.infer<typeof Category>;

/** What is wrong, apart from where. */
export const Defect = z.object({
  severity: Severity,
  category: Category,
  title: z.string(),
  explanation: z.string(),
  /** The code that replaces `line` to `endLine`. */
  suggestion: z.string().nullable(),
  /** A snake_case tag for the kind of bug, such as `silent_except`. */
  pattern: z.string(),
});
export type Defect = z.infer<typeof Defect>;

export const Location = z.object({
  path: z.string(),
  line: z.int(),
  endLine: z.int(),
  /** `old` for deleted lines, which are numbered as they were before the change. */
  side: z.enum(["new", "old"]),
});
export type Location = z.infer<typeof Location>;

/** Digests of the lines around a finding, which tell its code from identical code elsewhere. */
export const Site = z.string().regex(/^[\da-f]{12}(-[\da-f]{12}-(x|\d+)-\d+-\d+-[\da-f]{4})?$/);
export type Site = z.infer<typeof Site>;

export function overlaps(a: Location, b: Location): boolean {
  return a.path === b.path && a.side === b.side && a.line <= b.endLine && b.line <= a.endLine;
}

/** Ties the places of one root cause together wherever they are kept apart. No report has it. */
const Cause = z.object({
  id: z.string(),
  /** Of places that are rated alike, the lowest leads the finding. */
  rank: z.int(),
  /** Causes of one batch were before the verifier together, and it told them apart. */
  batch: z.string().optional(),
});

/** A defect at one place, with the rating and the words that it has there. */
export const Place = z.object({
  /** From the path, the category and the code; rewording or moving the finding keeps it. */
  id: z.string(),
  ...Location.shape,
  ...Defect.shape,
  /** The whole lines from `line` to `endLine`, as the diff has them. */
  evidence: z.string(),
  /** The lens or analyzer that found it. */
  source: z.string(),
  origin: z.enum(["introduced", "pre_existing"]),
  verdict: z.enum(["verified", "unverified"]),
  /** From a lens of advice, so it never fails a review. */
  advice: z.literal(true).optional(),
  /** The evidence with the diff's lines around it, for a code frame. */
  excerpt: z.array(DiffLine),
  /** For a dismissal; only a report's findings have it. */
  site: Site.optional(),
  cause: Cause.optional(),
});
export type Place = z.infer<typeof Place>;

/** One root cause, as it is at its gravest place. */
export const Finding = Place.extend({
  /** Where else it is; absent if nowhere. A `suggestion` mends only its own place. */
  otherPlaces: z.array(Place).optional(),
});
export type Finding = z.infer<typeof Finding>;

/** A finding's places, its own first. */
export function listPlaces<T extends { otherPlaces?: readonly object[] | undefined }>({
  otherPlaces = [],
  ...own
}: T): (Omit<T, "otherPlaces"> | NonNullable<T["otherPlaces"]>[number])[] {
  return [own, ...otherPlaces];
}

/** A model's claim that did not become a finding. */
export const DiscardedCandidate = z.object({
  outcome: z.enum(["rejected", "ungrounded"]),
  reason: z.string(),
  path: z.string(),
  line: z.int(),
  ...Defect.shape,
  evidence: z.string(),
  source: z.string(),
  otherPlaces: z.array(Location).optional(),
  /** Set when the claim was an earlier review's finding. */
  earlierId: z.string().optional(),
});
export type DiscardedCandidate = z.infer<typeof DiscardedCandidate>;

/** No one's argument, or past reason, may talk the verifier out of such a finding. */
export function isGrave({ severity, category }: Pick<Defect, "severity" | "category">): boolean {
  return severity === "critical" || category === "security";
}
