import { Finding, FixOutcome, LineEdit, type Scratch, type SyntaxCheck } from "@revtrace/core";
import { Failure } from "@revtrace/core/internal";
import { z } from "zod";
import { CheckSummary } from "../findings/checks/compare.ts";

/** What the stages of a fix use beside a review's services. */
export interface FixTools {
  scratch: Scratch;
  syntaxCheck?: SyntaxCheck | undefined;
}

const Settled = FixOutcome.extend({ id: z.string() });
export type Settled = z.infer<typeof Settled>;

const Attempt = z.object({ finding: Finding, editedBy: FixOutcome.shape.editedBy });
export type Attempt = z.infer<typeof Attempt>;

const SHARED = {
  /** The checks before any edit. */
  baseline: z.array(CheckSummary).default([]),
  settled: z.array(Settled).default([]),
  failures: z.array(Failure).default([]),
  warnings: z.array(z.string()).default([]),
};

/** One set of edits on its way through validation: a file's, or those of several together. */
export const Trial = z.object({
  ...SHARED,
  unit: z.object({ index: z.int() }),
  /** Empty where files are tried together, since each has had its findings judged. */
  attempts: z.array(Attempt).default([]),
  edits: z.array(LineEdit).default([]),
  checks: z.array(CheckSummary).default([]),
  /** Findings of the edits' review that the edits did not introduce. */
  standing: z.array(Finding).default([]),
  /** Why the edits are not kept, in words that follow "The edit". */
  objection: z.string().nullable().default(null),
});
export type Trial = z.infer<typeof Trial>;

/** Like a review's state, it holds no secret: an edit keeps a masked line by its number. */
export const FixState = z.object({
  ...SHARED,
  runId: z.string(),
  findings: z.array(Finding),
  /** The findings of each file that may be edited, the most severe first. */
  groups: z.array(z.array(Finding)).default([]),
  /** One for each group. */
  trials: z.array(Trial).default([]),
  /** The checks with all of the kept edits. */
  checks: z.array(CheckSummary).default([]),
});
export type FixState = z.infer<typeof FixState>;

export function leftAlone({ id }: Finding, reason: string): Settled {
  return { id, outcome: "left", reason, editedBy: null };
}

export function isKept({ objection, edits }: Trial): boolean {
  return objection === null && edits.length > 0;
}
