import { type FileDiff, listPlaces, type Report, Severity } from "@revtrace/core";
import { compareSeverity, overlaps, parseOrExplain } from "@revtrace/core/internal";
import { renderAnswer, renderFindingComment, renderFixedNote } from "@revtrace/report/internal";
import { z } from "zod";
import type { PullRequest } from "../change.ts";
import { type Dialect, GITHUB_DIALECT } from "../dialect.ts";
import { type Anchor, findAnchor, type Span } from "./anchor.ts";
import { type FollowedFinding, followFindings, identifyPushes } from "./follow.ts";
import { encodeState } from "./marker.ts";
import type { Posted, PostedThread } from "./posted.ts";
import { countAnswers, isAnswered, MOST_ANSWERS } from "./replies.ts";
import { type AnswerState, listTold, type ReviewedPush, type ThreadState } from "./state.ts";
import { type PlannedSummary, planSummary } from "./summary.ts";

/** Well below a comment's limit of 65,536, to leave space for the marker, and for the note that it is fixed. */
const MAX_COMMENT_CHARS = 20_000;
const MAX_MARKER_CHARS = 24_000;
const MAX_LISTED_PLACES = 50;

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
  /** By default, GitHub's. */
  dialect?: Dialect;
}

/** A text with the state for its marker, which is signed only when it is written. */
export interface PlannedComment {
  anchor: Anchor;
  span: Span;
  text: string;
  state: ThreadState;
}

export interface PlannedFix extends Pick<PostedThread, "commentId" | "nodeId" | "text"> {
  state: ThreadState;
}

export interface PlannedAnswer extends Pick<PostedThread, "commentId" | "nodeId" | "text"> {
  state: AnswerState;
}

export interface CommentPlan {
  /** To plan again from, when the pull request's comments have changed. */
  input: PlanInput;
  /** The new inline comments, for one review. */
  comments: PlannedComment[];
  /** The threads to resolve, and their first comments' new texts. */
  fixes: PlannedFix[];
  /** To the replies in our threads. */
  answers?: PlannedAnswer[];
  /** Explains every finding that has no thread yet, in case the host refuses its comment. */
  summary: PlannedSummary;
}

/** Decides what to post. Given what it posted, it plans no further comment. */
export function planComments(input: PlanInput): CommentPlan {
  const { report, pullRequest, posted } = input;
  const { push, previous } = identifyPushes(posted, pullRequest.headSha);
  const followed = followFindings(report, posted, push).sort(byImportance);
  const threads = new Map(
    posted.threads.flatMap((thread) => listTold(thread).map(({ key }) => [key, thread] as const)),
  );
  const run = { push, previous, startedAt: posted.readAt };
  return {
    input,
    comments: planNewComments(input, followed, threads, push),
    fixes: planFixes(posted.threads, followed),
    answers: planAnswers(report, posted.threads),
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
  { report, files, posted, options, dialect = GITHUB_DIALECT }: PlanInput,
  followed: FollowedFinding[],
  threads: Map<string, PostedThread>,
  push: ReviewedPush,
): PlannedComment[] {
  const { maxComments, minSeverity } = parseOrExplain(CommentOptions, options ?? {});
  const isSevere = ({ severity }: { severity: Severity }): boolean =>
    compareSeverity(severity, minSeverity) <= 0;
  const byPath = new Map(files.map((file) => [file.path, file]));
  const commentedOn = followed
    .filter(({ dismissed }) => !dismissed)
    .map(({ tracked }) => tracked)
    .filter(({ key, fixed, placed }) => threads.has(key) && !fixed && placed === push.number);
  const spent = posted.threads.filter((thread) => thread.push.number === push.number).length;

  const whole = new Set(report.findings);
  const byId = new Map(followed.map((one) => [one.finding?.id, one]));

  const comments: PlannedComment[] = [];
  for (const own of followed) {
    if (spent + comments.length >= maxComments) break;
    const { tracked, finding } = own;
    if (!finding || !whole.has(finding) || !listPlaces(finding).some(isSevere)) continue;
    const others = (finding.otherPlaces ?? []).flatMap(({ id }) => byId.get(id) ?? []);
    // An earlier finding gets a new comment only when it has just reached `minSeverity`.
    if ([own, ...others].some(({ before }) => before && isSevere(before))) continue;
    if (commentedOn.some((open) => overlaps(open, finding))) continue;
    const anchored = findAnchor(finding, byPath.get(finding.path), dialect);
    if (!anchored) continue;
    const { anchor, span, replaceable } = anchored;
    const lines = finding.endLine - finding.line + 1;
    const suggestionTag = replaceable
      ? dialect.suggestionTag(finding.suggestion ?? "", lines)
      : undefined;
    const write = (listed: number): PlannedComment => {
      const otherPlaces = others.slice(0, listed).map((other) => other.tracked);
      const standing = {
        replaceable: suggestionTag !== undefined,
        suggestionTag,
        returned: tracked.returned,
        listed,
      };
      return {
        anchor,
        span,
        text: renderFindingComment(finding, standing, MAX_COMMENT_CHARS),
        state: { push, finding: tracked, ...(listed > 0 && { otherPlaces }) },
      };
    };
    comments.push(fitPlaces(write, Math.min(others.length, MAX_LISTED_PLACES)));
  }
  return comments;
}

/** A comment lists only the places that its marker holds, since a thumbs-down dismisses those. */
function fitPlaces(write: (listed: number) => PlannedComment, listed: number): PlannedComment {
  const comment = write(listed);
  const fits =
    comment.text.length <= MAX_COMMENT_CHARS &&
    encodeState(comment.state).length <= MAX_MARKER_CHARS;
  return fits || listed === 0 ? comment : fitPlaces(write, Math.floor(listed / 2));
}

function planAnswers({ answers = [] }: Report, threads: PostedThread[]): PlannedAnswer[] {
  return answers.flatMap((answer) => {
    const thread = threads.find(
      ({ finding, replies }) =>
        finding.key === answer.id && replies?.some(({ id }) => id === answer.replyId),
    );
    if (!thread || isAnswered(thread, answer.replyId)) return [];
    const { commentId, nodeId } = thread;
    const text = renderAnswer(answer, countAnswers(thread) + 1 >= MOST_ANSWERS);
    return { commentId, nodeId, text, state: { ...answer, commentId } };
  });
}

/** A thread is resolved once every place that its comment lists is fixed. */
function planFixes(threads: PostedThread[], followed: FollowedFinding[]): PlannedFix[] {
  const byKey = new Map(followed.map(({ tracked }) => [tracked.key, tracked]));
  return threads.flatMap((thread) => {
    const { commentId, nodeId, text, push } = thread;
    const places = listTold(thread).map((told) => byKey.get(told.key) ?? told);
    const fixes = places.flatMap(({ fixed }) => fixed ?? []);
    const [last] = fixes.sort((a, b) => b.push.number - a.push.number);
    const [finding, ...otherPlaces] = places;
    if (!finding || !last || fixes.length < places.length || thread.finding.fixed) return [];
    const note = renderFixedNote(last.push.head, last.reason);
    const state = { push, finding, ...(otherPlaces.length > 0 && { otherPlaces }) };
    return { commentId, nodeId, text: `${note}\n${text}`, state };
  });
}
