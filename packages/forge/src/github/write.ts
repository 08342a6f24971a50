import { ForgeError, isStatus } from "../errors.ts";
import { type Applied, type CommentWriter, writePlan } from "../plan/apply.ts";
import { type Signer, type SigningOptions, withMarker } from "../plan/marker.ts";
import type { CommentPlan, PlannedComment } from "../plan/plan.ts";
import type { ForgeClient } from "./client.ts";
import { Comment, readComments } from "./comments.ts";
import { checkReply } from "./errors.ts";
import { requestPull } from "./pull-request.ts";
import { closeThreads } from "./threads.ts";

/** Writes the review, the fixes and then the summary. What GitHub refuses is returned, not thrown. */
export async function applyPlan(
  client: ForgeClient,
  plan: CommentPlan,
  { secret }: SigningOptions = {},
): Promise<Applied> {
  const { pullRequest } = plan.input;
  const signer = { pullRequest, secret };
  return writePlan(plan, {
    hasToken: client.hasToken,
    permission: "`pull-requests: write`",
    readComments: () => readComments(client, pullRequest, signer),
    readHead: async () => (await requestPull(client, pullRequest)).head.sha,
    postComments: (comments) => postReview(client, comments, pullRequest.headSha, signer),
    closeThreads: (fixes) => closeThreads(client, fixes, signer),
    writeSummary: (current) => writeSummary(client, current, signer),
  });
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

/** Only a missing permission is thrown: whatever else goes wrong, the summary has the findings. */
async function postReview(
  client: ForgeClient,
  planned: PlannedComment[],
  headSha: string,
  signer: Signer,
): ReturnType<CommentWriter["postComments"]> {
  const { owner, repo, number } = signer.pullRequest;
  const target = { owner, repo, pull_number: number, commit_id: headSha };
  const comments = planned.map(({ anchor, state, text }) => ({
    ...anchor,
    body: withMarker("finding", state, text, signer),
  }));
  if (comments.length === 0) return { posted: 0, warnings: [] };

  const failure = await catchFailure(
    client.request("POST /repos/{owner}/{repo}/pulls/{pull_number}/reviews", {
      ...target,
      event: "COMMENT",
      body: "Revtrace has new findings. Its summary comment lists them all.",
      comments,
    }),
  );
  if (!failure) return { posted: comments.length, warnings: [] };
  if (failure.status !== 422)
    return { posted: 0, warnings: [describeFailure("The review", failure)] };

  // One bad comment rejects a whole review, and GitHub doesn't say which.
  const result = { posted: 0, warnings: [] as string[] };
  for (const comment of comments) {
    const route = "POST /repos/{owner}/{repo}/pulls/{pull_number}/comments";
    const refusal = await catchFailure(client.request(route, { ...target, ...comment }));
    const what = `The comment on ${comment.path}:${comment.line}`;
    if (refusal) result.warnings.push(describeFailure(what, refusal));
    else result.posted += 1;
    if (refusal && refusal.status !== 422) break;
  }
  return result;
}

async function catchFailure(request: Promise<unknown>): Promise<ForgeError | undefined> {
  try {
    await request;
    return undefined;
  } catch (error) {
    if (!(error instanceof ForgeError) || isStatus(error, 403)) throw error;
    return error;
  }
}

function describeFailure(what: string, error: ForgeError): string {
  return `${what} failed, so the summary explains what has no comment. ${error.message}`;
}
