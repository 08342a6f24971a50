import { z } from "zod";
import { Analysis } from "./analyzer.ts";
import { StageKey } from "./artifact.ts";
import { FileDiff } from "./diff/model.ts";
import { DiscardedCandidate, Finding } from "./finding.ts";
import { FileCoverage, Report } from "./report.ts";

/** Files, or parts of one, that are reviewed in one prompt. */
export const Unit = z.object({
  index: z.int(),
  /** `from` (inclusive) and `to` (exclusive) count the diff lines of the file, across its hunks. */
  parts: z.array(z.object({ path: z.string(), from: z.int(), to: z.int() })),
  lenses: z.array(z.string()),
});
export type Unit = z.infer<typeof Unit>;

/** Something that a stage was asked to do and did not. */
export const Failure = z.object({
  ...StageKey.shape,
  cause: z.enum(["error", "budget"]),
  message: z.string(),
});
export type Failure = z.infer<typeof Failure>;

export const UnitResult = z.object({
  index: z.int(),
  summary: z.string(),
  findings: z.array(Finding),
  discarded: z.array(DiscardedCandidate),
});
export type UnitResult = z.infer<typeof UnitResult>;

export const Outcome = Report.pick({ status: true, passed: true, headline: true, reasons: true });
export type Outcome = z.infer<typeof Outcome>;

/** What the stages of a review have worked out so far. All of its text has its secrets masked. */
export const ReviewState = z.object({
  runId: z.string(),
  diffChars: z.int(),
  title: z.string().default(""),
  description: z.string().default(""),
  files: z.array(FileDiff).default([]),
  /** What is planned for each file, until `validate` replaces it with what happened. */
  coverage: z.array(FileCoverage).default([]),
  summary: z.string().default(""),
  units: z.array(Unit).default([]),
  notes: Analysis.shape.notes.default([]),
  /** The findings that needed no model. */
  analyzerFindings: z.array(Finding).default([]),
  unitResults: z.array(UnitResult).default([]),
  /** Merged and ranked. */
  findings: z.array(Finding).default([]),
  discarded: z.array(DiscardedCandidate).default([]),
  failures: z.array(Failure).default([]),
  warnings: z.array(z.string()).default([]),
  outcome: Outcome.optional(),
  finalReport: Report.optional(),
});
export type ReviewState = z.infer<typeof ReviewState>;
