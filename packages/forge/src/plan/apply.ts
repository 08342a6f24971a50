import { isDeepStrictEqual } from "node:util";
import { ForgeError, isStatus } from "../errors.ts";
import { type CommentPlan, type PlannedComment, type PlannedFix, planComments } from "./plan.ts";
import type { Posted } from "./posted.ts";

export interface Applied {
  /** Only `posted` wrote the summary. The warnings say why another did not. */
  outcome: "posted" | "superseded" | "failed";
  /** The token may not write to the pull request. */
  readOnly: boolean;
  summaryUrl: string | null;
  /** How many inline comments are new, and how many threads were resolved and marked as fixed. */
  written: { comments: number; resolved: number; marked: number };
  /** They may quote a path or a server, so print them as untrusted text. */
  warnings: string[];
}

export type ThreadsClosed = { resolved: number; marked: number; warnings: string[] };

/** What `writePlan` needs of one pull request on a host. A refusal with 403 means read-only. */
export interface CommentWriter {
  hasToken: boolean;
  /** The permission to grant, in the host's words. */
  permission: string;
  readComments(): Promise<Posted>;
  readHead(): Promise<string>;
  postComments(comments: PlannedComment[]): Promise<{ posted: number; warnings: string[] }>;
  closeThreads(fixes: PlannedFix[]): Promise<ThreadsClosed>;
  /** Returns the comment's URL. */
  writeSummary(plan: CommentPlan): Promise<string>;
}

class Superseded extends Error {}

/** Writes the review, the fixes and then the summary. What the host refuses is returned, not thrown. */
export async function writePlan(plan: CommentPlan, writer: CommentWriter): Promise<Applied> {
  const mayNotWrite = `Nothing more was posted, because the token may not write to this pull request. Use one with ${writer.permission}.`;
  const written = { comments: 0, resolved: 0, marked: 0 };
  const warnings: string[] = [];
  const stopped = (outcome: Applied["outcome"], why: string, readOnly = false): Applied => {
    return { outcome, readOnly, summaryUrl: null, written, warnings: [...warnings, why] };
  };
  if (!writer.hasToken) return stopped("failed", mayNotWrite, true);

  try {
    let current = await refreshPlan(plan, writer);
    if (current.comments.length + current.fixes.length > 0) {
      const review = await writer.postComments(current.comments);
      written.comments = review.posted;
      warnings.push(...review.warnings);
      const { warnings: ofThreads, ...closed } = await writer.closeThreads(current.fixes);
      Object.assign(written, closed);
      warnings.push(...ofThreads);
      // The summary links to the comments that the host took, and explains the others.
      current = await refreshPlan(current, writer);
    }
    const summaryUrl = await writer.writeSummary(current);
    return { outcome: "posted", readOnly: false, summaryUrl, written, warnings };
  } catch (error) {
    if (error instanceof Superseded) return stopped("superseded", error.message);
    if (!(error instanceof ForgeError)) throw error;
    return isStatus(error, 403)
      ? stopped("failed", `${mayNotWrite} ${error.message}`, true)
      : stopped("failed", `The summary was not posted. ${(error as ForgeError).message}`);
  }
}

/** Plans again if the comments changed. The head is checked last, so that little time passes before the write. */
async function refreshPlan(plan: CommentPlan, writer: CommentWriter): Promise<CommentPlan> {
  const { pullRequest, posted: before } = plan.input;
  // The summary must agree with the report, so it keeps the dismissals that the review was given.
  const { readAt, dismissals } = before;
  const posted = { ...(await writer.readComments()), readAt, dismissals };
  const { headSha } = pullRequest;
  const sha = await writer.readHead();
  if (sha !== headSha) {
    throw new Superseded(
      `The summary was not posted, because the head moved from ${headSha.slice(0, 7)} to ${sha.slice(0, 7)} during the review. Review it again.`,
    );
  }
  // Clocks are compared only between runs that overlap, so a wrong one can't block later runs.
  const writtenAt = posted.summary?.state?.startedAt ?? 0;
  if (writtenAt !== before.summary?.state?.startedAt && writtenAt > before.readAt) {
    throw new Superseded("The summary was not posted, because a newer run has posted its own.");
  }
  return isDeepStrictEqual(posted, before) ? plan : planComments({ ...plan.input, posted });
}
