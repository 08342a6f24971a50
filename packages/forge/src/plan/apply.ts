import { isDeepStrictEqual } from "node:util";
import { GITHUB_DIALECT } from "../dialect.ts";
import { catchFailure, ForgeError, isStatus } from "../errors.ts";
import { type MarkerKind, type SigningOptions, withMarker } from "./marker.ts";
import {
  type CommentPlan,
  type PlannedAnswer,
  type PlannedComment,
  type PlannedFix,
  planComments,
} from "./plan.ts";
import type { Posted } from "./posted.ts";
import type { CommentWriter, ThreadRef } from "./writer.ts";

export interface Applied {
  /** Only `posted` wrote the summary. The warnings say why another did not. */
  outcome: "posted" | "superseded" | "failed";
  /** The token may not write to the pull request. */
  readOnly: boolean;
  summaryUrl: string | null;
  /** How many inline comments are new, and how many threads were resolved, marked as fixed and (if any) answered. */
  written: { comments: number; resolved: number; marked: number; answered?: number };
  /** They may quote a path or a server, so print them as untrusted text. */
  warnings: string[];
}

const LEFT_OPEN =
  "Fixed and withdrawn threads stay open, because Revtrace's token may not resolve them.";

class Superseded extends Error {}

/** Writes the answers, the review, the fixes and then the summary. What the host refuses is returned, not thrown. */
export async function writePlan(
  plan: CommentPlan,
  { secret }: SigningOptions,
  writer: CommentWriter,
): Promise<Applied> {
  const { pullRequest, dialect = GITHUB_DIALECT } = plan.input;
  const toBody = (kind: MarkerKind, { state, text }: { state: object; text: string }): string =>
    withMarker(kind, state, dialect.makeInert?.(text) ?? text, { pullRequest, secret });
  const mayNotWrite = `Nothing more was posted, because the token may not write to this ${dialect.noun}. Use one with ${writer.permission}.`;
  const written: Applied["written"] = { comments: 0, resolved: 0, marked: 0 };
  const warnings: string[] = [];
  const stopped = (outcome: Applied["outcome"], why: string, readOnly = false): Applied => {
    return { outcome, readOnly, summaryUrl: null, written, warnings: [...warnings, why] };
  };
  if (!writer.hasToken) return stopped("failed", mayNotWrite, true);

  async function postComments(comments: PlannedComment[]): Promise<void> {
    const review = await writer.postComments(
      comments.map((one) => ({ anchor: one.anchor, span: one.span, body: toBody("finding", one) })),
    );
    written.comments = review.posted;
    warnings.push(...review.warnings);
  }

  /** Returns what to tell people if the token may not. */
  async function resolveThreads(threads: ThreadRef[]): Promise<string | undefined> {
    try {
      for (const thread of threads) if (await writer.resolveThread(thread)) written.resolved += 1;
    } catch (error) {
      if (!(error instanceof ForgeError)) throw error;
      if (isStatus(error, 403)) return `${LEFT_OPEN} ${writer.resolvingRemedy}`;
      warnings.push(`Threads were not resolved. ${(error as ForgeError).message}`);
    }
    return undefined;
  }

  async function closeThreads(
    fixes: PlannedFix[],
    withdrawn: ThreadRef[],
    posted: Posted,
  ): Promise<void> {
    // Resolving comes first, because a marked thread is never touched again: someone may reopen it.
    const refusal = await resolveThreads([...fixes, ...withdrawn]);
    // The first fixed thread says why it stays open, which also tells later runs that it was said.
    let note = posted.threads.some(({ text }) => text.includes(LEFT_OPEN)) ? undefined : refusal;
    if (note) warnings.push(note);
    for (const fix of fixes) {
      try {
        const text = note ? `${fix.text}\n\n${note}` : fix.text;
        await writer.editComment(fix, toBody("finding", { ...fix, text }));
        note = undefined;
        written.marked += 1;
      } catch (error) {
        if (!(error instanceof ForgeError)) throw error;
        warnings.push(`Comment ${fix.commentId} was not marked as fixed. ${error.message}`);
      }
    }
  }

  /** Returns the threads that now hold a withdrawal. */
  async function postAnswers(answers: PlannedAnswer[]): Promise<ThreadRef[]> {
    const withdrawn: ThreadRef[] = [];
    for (const answer of answers) {
      const failure = await catchFailure(writer.reply(answer, toBody("answer", answer)));
      if (failure) {
        warnings.push(
          `An answer was not posted, so the next run gives it anew. ${failure.message}`,
        );
        continue;
      }
      written.answered = (written.answered ?? 0) + 1;
      if (answer.state.outcome === "withdrawn") withdrawn.push(answer);
    }
    return withdrawn;
  }

  try {
    let current = await refreshPlan(plan, writer);
    const { comments, fixes, answers = [] } = current;
    const withdrawn = await postAnswers(answers);
    if (comments.length > 0) await postComments(comments);
    await closeThreads(fixes, withdrawn, current.input.posted);
    // The summary links to the comments that the host took, and explains the others.
    if (comments.length + fixes.length > 0) current = await refreshPlan(current, writer);
    const existing = current.input.posted.summary?.commentId;
    const summaryUrl = await writer.writeSummary(existing, toBody("summary", current.summary));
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
