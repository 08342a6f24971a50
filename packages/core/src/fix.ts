import { z } from "zod";
import type { CheckRunner } from "./check.ts";
import { Finding } from "./finding.ts";
import { Report } from "./report.ts";
import type { Workspace } from "./workspace.ts";

/** Replaces `line` to `endLine` of a file. */
export const LineEdit = z.object({
  path: z.string(),
  line: z.int(),
  endLine: z.int(),
  /** A text has no line end. A number keeps that line of the file, byte for byte. */
  lines: z.array(z.union([z.string(), z.int()])),
});
export type LineEdit = z.infer<typeof LineEdit>;

/** A revision with edits made to it. Its secrets are not masked. */
export interface Draft {
  /** The edits as a change to review, in plain text whatever the files' encoding. */
  diff: string;
  workspace: Workspace;
  /** They run in a copy. Absent unless they were asked for. */
  checks: CheckRunner | undefined;
}

/** Where fixes are tried out. Nothing here changes the user's files. */
export interface Scratch {
  /** A file's lines before any edit, without their ends or a BOM; or why it may not be edited. */
  read(path: string): Promise<{ lines: string[] } | { refusal: string }>;
  /** Edits must not overlap. Rejects with an `InputError` when a file's encoding can't hold one. */
  draft(edits: readonly LineEdit[]): Promise<Draft>;
}

/** How many syntax errors a file's text has; null when that can't be told. */
export type SyntaxCheck = (path: string, text: string) => Promise<number | null>;

export const FixOutcome = z.object({
  outcome: z.enum(["resolved", "partly_resolved", "reverted", "left"]),
  reason: z.string(),
  /** Where its edit came from; null when none was made. */
  editedBy: z.enum(["suggestion", "model"]).nullable(),
});
export type FixOutcome = z.infer<typeof FixOutcome>;

export const FixReport = z.object({
  schemaVersion: z.literal(1),
  ...Report.pick({ runId: true, artifactPath: true }).shape,
  /** `partial` when something that was asked for failed, or could not be validated. */
  status: z.enum(["success", "partial"]),
  /** A `success` that resolved every finding. */
  passed: z.boolean(),
  ...Report.pick({ headline: true, reasons: true, warnings: true, model: true }).shape,
  findings: z.array(
    Finding.pick({ id: true, path: true, line: true, severity: true, title: true }).extend(
      FixOutcome.shape,
    ),
  ),
  /** The edits that were kept. */
  edits: z.array(LineEdit),
  /** The names of the checks that ran with those edits. */
  checks: z.array(z.string()).optional(),
  ...Report.pick({ stages: true, usage: true }).shape,
});
export type FixReport = z.infer<typeof FixReport>;
