import { z } from "zod";
import { Row } from "../../cases/labels.ts";

const CommitId = z.string().regex(/^(?:[\da-f]{40}|[\da-f]{64})$/);

/** A commit, or a whole pull request. Its text is masked, but is still anyone's. */
export const PastChange = z.object({
  base: CommitId,
  head: CommitId,
  /** When it landed. */
  date: z.iso.datetime(),
  /** The pull request's title, or the commit's subject. */
  subject: z.string(),
  pr: z.int().nullable(),
});
export type PastChange = z.infer<typeof PastChange>;

/** What leads from a fix to a change, the surest first. */
export const Trace = z.enum([
  /** The fix reverts it. */
  "revert",
  /** The fix's message names its commit or pull request. */
  "message",
  /** It wrote lines that the fix replaces. */
  "blame",
  /** It removed lines that the fix puts back. */
  "removal",
  /** It wrote the lines around those that the fix adds. */
  "insertion",
]);
export type Trace = z.infer<typeof Trace>;

/** Lines as they stood just before the fix. */
export const BlamedLines = z.object({ path: z.string(), startLine: z.int(), endLine: z.int() });
export type BlamedLines = z.infer<typeof BlamedLines>;

/** A change, and a later commit that may have fixed a bug in it. */
export const Candidate = PastChange.extend({
  fix: CommitId,
  /** The fix's parent: its diff is from `fixBase` to `fix`. */
  fixBase: CommitId,
  fixDate: z.iso.datetime(),
  fixSubject: z.string(),
  fixPr: z.int().nullable(),
  tracedBy: z.array(Trace).min(1),
  blamed: z.array(BlamedLines),
  /** From 0 to 1, for ranking. It is no probability. */
  score: z.number(),
});
export type Candidate = z.infer<typeof Candidate>;

export const MinedHistory = z.object({
  /** As `owner/name`. */
  repo: Row.shape.repo,
  head: CommitId,
  /** How many were read, with those of merged branches. */
  commits: z.int(),
  /** How many of them read as fixes to code. */
  fixes: z.int(),
  /** The likeliest first. */
  candidates: z.array(Candidate),
  /** Changes to code that no fix has touched or named, newest first. */
  untouched: z.array(PastChange),
  warnings: z.array(z.string()),
});
export type MinedHistory = z.infer<typeof MinedHistory>;
