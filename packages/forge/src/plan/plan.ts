import { type FileDiff, InputError, type Report, Severity } from "@revtrace/core";
import { compareSeverity, overlaps } from "@revtrace/core/internal";
import { renderFindingComment, renderFixedNote } from "@revtrace/report/internal";
import { z } from "zod";
import type { PullRequest } from "../change.ts";
import { type Anchor, findAnchor } from "./anchor.ts";
import { type FollowedFinding, followFindings, identifyPushes } from "./follow.ts";
import type { Posted, PostedThread } from "./posted.ts";
import type { ReviewedPush, ThreadState } from "./state.ts";
import { type PlannedSummary, planSummary } from "./summary.ts";

/** Well below a comment's limit of 65,536, to leave space for the marker, and for the note that it is fixed. */
const MAX_COMMENT_CHARS = 20_000;

export const CommentOptions = z.object({
  /** The most new inline comments for one push, however often it is reviewed. */
  maxComments: z.int().nonnegative().default(10),
  /** A less severe finding is only in the summary. */
  minSeverity: Severity.default("medium"),
});
export type CommentOptions = z.input<typeof CommentOptions>;

export interface PlanInput {
  report: Report;
  /** The pull request's diff. A finding outside its hunks is only in the summary. */
  files: readonly FileDiff[];
  pullRequest: Pick<PullRequest, "owner" | "repo" | "number" | "headSha">;
  /** As it was read before the review. */
  posted: Posted;
  options?: CommentOptions | undefined;
}

/** A text with the state for its marker, which is signed only when it is written. */
export interface PlannedComment {
  anchor: Anchor;
  text: string;
  state: ThreadState;
}

export interface PlannedFix extends Pick<PostedThread, "commentId" | "nodeId" | "text"> {
  state: ThreadState;
}

export interface CommentPlan {
  /** To plan again from, when the pull request's comments have changed. */
  input: PlanInput;
  /** The new inline comments, for one review. */
  comments: PlannedComment[];
  /** The threads to resolve, and their first comments' new texts. */
  fixes: PlannedFix[];
  /** Explains every finding that has no thread yet, in case the host refuses its comment. */
  summary: PlannedSummary;
}

/** Decides what to post. Given what it posted, it plans no further comment. */
export function planComments(input: PlanInput): CommentPlan {
  const { report, pullRequest, posted } = input;
  const { push, previous } = identifyPushes(posted, pullRequest.headSha);
  const followed = followFindings(report, posted, push).sort(byImportance);
  const threads = new Map(posted.threads.map((thread) => [thread.finding.key, thread]));
  const run = { push, previous, startedAt: posted.readAt };
  return {
    input,
    comments: planNewComments(input, followed, threads, push),
    fixes: planFixes(posted.threads, followed),
    summary: planSummary(report, followed, threads, run),
  };
}

function byImportance(first: FollowedFinding, second: FollowedFinding): number {
  const [a, b] = [first.finding ?? first.tracked, second.finding ?? second.tracked];
  return (
    Number(a.origin !== "introduced") - Number(b.origin !== "introduced") ||
    compareSeverity(a.severity, b.severity) ||
    Number(a.verdict !== "verified") - Number(b.verdict !== "verified")
  );
}

function planNewComments(
  { files, posted, options }: PlanInput,
  followed: FollowedFinding[],
  threads: Map<string, PostedThread>,
  push: ReviewedPush,
): PlannedComment[] {
  const parsed = CommentOptions.safeParse(options ?? {});
  if (!parsed.success) throw new InputError(z.prettifyError(parsed.error));
  const { maxComments, minSeverity } = parsed.data;
  const isSevere = ({ severity }: { severity: Severity }): boolean =>
    compareSeverity(severity, minSeverity) <= 0;
  const byPath = new Map(files.map((file) => [file.path, file]));
  const commentedOn = followed
    .filter(({ dismissed }) => !dismissed)
    .map(({ tracked }) => tracked)
    .filter(({ key, fixed, placed }) => threads.has(key) && !fixed && placed === push.number);
  const spent = posted.threads.filter((thread) => thread.push.number === push.number).length;

  const comments: PlannedComment[] = [];
  for (const { tracked, before, finding } of followed) {
    if (spent + comments.length >= maxComments) break;
    // An earlier finding gets a new comment only when it has just reached `minSeverity`.
    if (!finding || !isSevere(finding) || (before && isSevere(before))) continue;
    if (commentedOn.some((open) => overlaps(open, finding))) continue;
    const anchored = findAnchor(finding, byPath.get(finding.path));
    if (!anchored) continue;
    const { anchor, replaceable } = anchored;
    const standing = { replaceable, returned: tracked.returned };
    comments.push({
      anchor,
      text: renderFindingComment(finding, standing, MAX_COMMENT_CHARS),
      state: { push, finding: tracked },
    });
  }
  return comments;
}

function planFixes(threads: PostedThread[], followed: FollowedFinding[]): PlannedFix[] {
  const byKey = new Map(followed.map(({ tracked }) => [tracked.key, tracked]));
  return threads.flatMap(({ commentId, nodeId, text, push, finding: posted }) => {
    const finding = byKey.get(posted.key);
    if (!finding?.fixed || posted.fixed) return [];
    const note = renderFixedNote(finding.fixed.push.head, finding.fixed.reason);
    return { commentId, nodeId, text: `${note}\n${text}`, state: { push, finding } };
  });
}
