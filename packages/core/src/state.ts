import { z } from "zod";
import { Analysis } from "./analyzer.ts";
import { StageKey } from "./artifact.ts";
import { FileContext } from "./context.ts";
import { FileDiff, Hunk } from "./diff/model.ts";
import { DismissedFinding, PlacedDismissal } from "./dismissal.ts";
import { Dispute, DisputeAnswer } from "./dispute.ts";
import { DiscardedCandidate, Finding } from "./finding.ts";
import { FollowUp } from "./follow-up.ts";
import { FileRecall } from "./recall.ts";
import { FileCoverage, Report } from "./report.ts";

/** `from` (inclusive) and `to` (exclusive) count the diff lines of the file, across its hunks. */
export const Part = z.object({ path: z.string(), from: z.int(), to: z.int() });
export type Part = z.infer<typeof Part>;

/** Files, or parts of one, that are reviewed in one prompt. */
export const Unit = z.object({
  index: z.int(),
  parts: z.array(Part),
  /** Lines of the change's other files that are shown beside them, since those files are reused. */
  excerpts: z.array(Part).optional(),
  lenses: z.array(z.string()),
  /** Set when it waits until the ordinary code is done. `tokens` estimates one lens's prompt. */
  deferred: z.object({ phase: z.enum(["bulk", "prose"]), tokens: z.int() }).optional(),
  /** The cache's decision, in its own format, when it has a hint for the unit. */
  hint: z.unknown().optional(),
  /** The failed units that it is a half of, outermost first. */
  splitFrom: z.array(z.int()).optional(),
});
export type Unit = z.infer<typeof Unit>;

/** Something that a stage was asked to do and did not. */
export const Failure = z.object({
  ...StageKey.shape,
  /** `unreadable`: the stage did its work, but a finding in its reply could not be read. */
  cause: z.enum(["error", "budget", "unanswered", "unreadable"]),
  message: z.string(),
  /** As in `ModelError`. */
  blames: z.enum(["size", "content", "blocked"]).optional(),
});
export type Failure = z.infer<typeof Failure>;

export const UnitResult = z.object({
  index: z.int(),
  /** The hint that the review was made with in the end. */
  tier: FileRecall.shape.tier.exclude(["reused"]),
  summary: z.string(),
  findings: z.array(Finding),
  discarded: z.array(DiscardedCandidate),
  /** Digests of the dismissals' reasons that the verifier was shown. */
  precedents: z.array(z.string()).optional(),
});
export type UnitResult = z.infer<typeof UnitResult>;

/** A file such as AGENTS.md, as the base revision has it. */
export const Guideline = z.object({
  path: z.string(),
  text: z.string(),
  /** The folder that it applies to, with its last slash, or "" for all. By default, its own. */
  folder: z.string().optional(),
  /** Within that folder, it applies only to these. */
  globs: z.array(z.string()).optional(),
});
export type Guideline = z.infer<typeof Guideline>;

const ReusedReview = z.object({
  path: z.string(),
  summaries: z.array(z.string()),
  findings: z.array(Finding),
  precedents: UnitResult.shape.precedents,
  saved: Report.shape.saved,
});

export const Outcome = Report.pick({ status: true, passed: true, headline: true, reasons: true });
export type Outcome = z.infer<typeof Outcome>;

/** What the stages of a review have worked out so far. All of its text has its secrets masked. */
export const ReviewState = z.object({
  runId: z.string(),
  diffChars: z.int(),
  title: z.string().default(""),
  description: z.string().default(""),
  /** In place of a title and description, for a change that has neither. */
  commitMessages: z.string().default(""),
  /** Digests of the titles and descriptions of the pull requests that the change is made of. */
  partWordings: z.array(z.string()).optional(),
  files: z.array(FileDiff).default([]),
  /** What a model is shown in place of a file's own hunks. Units count these lines. */
  views: z
    .array(
      z.object({
        path: z.string(),
        kind: z.enum(["notebook", "sample", "without_media"]),
        hunks: z.array(Hunk),
      }),
    )
    .default([]),
  /** For each file in which a secret was masked, a digest of its patch as it was before. */
  unmaskedDigests: z.array(z.object({ path: z.string(), digest: z.string() })).default([]),
  /** What is planned for each file, until `validate` replaces it with what happened. */
  coverage: z.array(FileCoverage).default([]),
  summary: z.string().default(""),
  /** Set when a model joined the units' summaries in this run. */
  joinedSummary: z.string().optional(),
  /** As planned, until `review` replaces each one that it split with its halves. */
  units: z.array(Unit).default([]),
  notes: Analysis.shape.notes.default([]),
  /** The findings that needed no model. */
  analyzerFindings: z.array(Finding).default([]),
  /** The analyzers and checks that ran to their end. Each has the last word on its own findings. */
  toolsRun: z.array(z.string()).default([]),
  /** An earlier review's open findings, each where its code now is, if anywhere. */
  earlier: z
    .array(z.object({ id: z.string(), finding: Finding.nullable(), unread: z.boolean() }))
    .default([]),
  followUps: z.array(FollowUp).default([]),
  /** For pairs of findings on the same lines, whether the verifier takes them for one defect. */
  comparisons: z.record(z.string(), z.boolean().nullable()).default({}),
  /** By a cause's id, the group that the comparer put it in with the causes from other units. */
  causeGroups: z.record(z.string(), z.string()).default({}),
  dismissals: z.array(PlacedDismissal).default([]),
  dismissed: z.array(DismissedFinding).default([]),
  disputes: z.array(Dispute).default([]),
  answers: z.array(DisputeAnswer).default([]),
  checkFailures: z.array(z.object({ name: z.string(), text: z.string() })).default([]),
  fileContexts: z.array(FileContext).default([]),
  guidelines: z.array(Guideline).default([]),
  /** For each changed file, the others that bear on its review. `folder/` stands for a Go package. */
  ties: z.array(z.object({ path: z.string(), to: z.array(z.string()) })).default([]),
  recalls: z.array(FileRecall).default([]),
  reused: z.array(ReusedReview).default([]),
  unitResults: z.array(UnitResult).default([]),
  /** Merged and ranked. */
  findings: z.array(Finding).default([]),
  discarded: z.array(DiscardedCandidate).default([]),
  /** How many findings the team's `minSeverity` keeps out of `findings`. */
  unlisted: z.int().default(0),
  failures: z.array(Failure).default([]),
  warnings: z.array(z.string()).default([]),
  outcome: Outcome.optional(),
  finalReport: Report.optional(),
});
export type ReviewState = z.infer<typeof ReviewState>;
