import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import type { ForgeClient } from "../client.ts";
import { checkReply, ForgeError, isStatus } from "../errors.ts";
import { type Signer, type SigningOptions, withMarker } from "./marker.ts";
import { type CommentPlan, planComments } from "./plan.ts";
import { Comment, readComments } from "./posted.ts";
import { postReview } from "./review.ts";
import { closeThreads } from "./threads.ts";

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

class Superseded extends Error {}

const READ_ONLY =
  "Nothing more was posted, because the token may not write to this pull request. Use one with `pull-requests: write`.";

const Head = z.object({ head: z.object({ sha: z.string() }) });

/** Writes the review, the fixes and then the summary. What GitHub refuses is returned, not thrown. */
export async function applyPlan(
  client: ForgeClient,
  plan: CommentPlan,
  { secret }: SigningOptions = {},
): Promise<Applied> {
  const signer = { pullRequest: plan.input.pullRequest, secret };
  const written = { comments: 0, resolved: 0, marked: 0 };
  const warnings: string[] = [];
  const stopped = (outcome: Applied["outcome"], why: string, readOnly = false): Applied => {
    return { outcome, readOnly, summaryUrl: null, written, warnings: [...warnings, why] };
  };
  if (!client.hasToken) return stopped("failed", READ_ONLY, true);

  try {
    let current = await upToDate(client, plan, signer);
    if (current.comments.length + current.fixes.length > 0) {
      const review = await postReview(client, current, signer);
      written.comments = review.posted;
      warnings.push(...review.warnings);
      const { warnings: ofThreads, ...closed } = await closeThreads(client, current.fixes, signer);
      Object.assign(written, closed);
      warnings.push(...ofThreads);
      // The summary links to the comments that GitHub took, and explains the others.
      current = await upToDate(client, current, signer);
    }
    const summaryUrl = await writeSummary(client, current, signer);
    return { outcome: "posted", readOnly: false, summaryUrl, written, warnings };
  } catch (error) {
    if (error instanceof Superseded) return stopped("superseded", error.message);
    if (!(error instanceof ForgeError)) throw error;
    return isStatus(error, 403)
      ? stopped("failed", `${READ_ONLY} ${error.message}`, true)
      : stopped("failed", `The summary was not posted. ${(error as ForgeError).message}`);
  }
}

/** The plan for the pull request as it is now. The head is checked last, just before a write. */
async function upToDate(
  client: ForgeClient,
  plan: CommentPlan,
  signer: Signer,
): Promise<CommentPlan> {
  const { pullRequest, posted: before } = plan.input;
  // The summary must agree with the report, so it goes by the thumbs that the review was given.
  const { readAt, dismissals } = before;
  const posted = { ...(await readComments(client, pullRequest, signer)), readAt, dismissals };
  const { owner, repo, number, headSha } = pullRequest;
  const { data } = await client.request("GET /repos/{owner}/{repo}/pulls/{pull_number}", {
    owner,
    repo,
    pull_number: number,
  });
  const { sha } = checkReply(Head, data, "the pull request").head;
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

async function writeSummary(
  client: ForgeClient,
  { input, summary }: CommentPlan,
  signer: Signer,
): Promise<string> {
  const { owner, repo, number } = input.pullRequest;
  const comment = { owner, repo, body: withMarker("summary", summary.state, summary.text, signer) };
  const existing = input.posted.summary;
  const { data } = existing
    ? await client.request("PATCH /repos/{owner}/{repo}/issues/comments/{comment_id}", {
        ...comment,
        comment_id: existing.commentId,
      })
    : await client.request("POST /repos/{owner}/{repo}/issues/{issue_number}/comments", {
        ...comment,
        issue_number: number,
      });
  return checkReply(Comment, data, "the summary").html_url;
}
