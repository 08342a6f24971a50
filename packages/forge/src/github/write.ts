import { catchFailure } from "../errors.ts";
import { type Applied, writePlan } from "../plan/apply.ts";
import type { SigningOptions } from "../plan/marker.ts";
import type { CommentPlan, PlanInput } from "../plan/plan.ts";
import {
  type CommentsPosted,
  describeFailure,
  type NewComment,
  postEach,
  REVIEW_TEXT,
  refuseOverDraft,
} from "../plan/writer.ts";
import { checkReply, type ForgeClient } from "./client.ts";
import { Comment, readComments } from "./comments.ts";
import { requestPull } from "./pull-request.ts";
import { createResolver } from "./threads.ts";

/** Writes the answers, the review, the fixes and then the summary. What GitHub refuses is returned, not thrown. */
export async function applyPlan(
  client: ForgeClient,
  plan: CommentPlan,
  signing: SigningOptions = {},
): Promise<Applied> {
  const { pullRequest } = plan.input;
  const { owner, repo, number } = pullRequest;
  return writePlan(plan, signing, {
    hasToken: client.hasToken,
    permission: "`pull-requests: write`",
    readComments: () => readComments(client, pullRequest, signing),
    readHead: async () => (await requestPull(client, pullRequest)).head.sha,
    postComments: (comments) => postReview(client, pullRequest, comments),
    resolveThread: createResolver(client, pullRequest),
    resolvingRemedy: "Grant it `contents: write`, or resolve them by hand.",
    async editComment({ commentId }, body) {
      const route = "PATCH /repos/{owner}/{repo}/pulls/comments/{comment_id}";
      await client.request(route, { owner, repo, comment_id: commentId, body });
    },
    async reply({ commentId }, body) {
      const route = "POST /repos/{owner}/{repo}/pulls/{pull_number}/comments/{comment_id}/replies";
      await client.request(route, {
        owner,
        repo,
        pull_number: number,
        comment_id: commentId,
        body,
      });
    },
    async writeSummary(commentId, body) {
      const route =
        commentId === undefined
          ? `POST /repos/{owner}/{repo}/issues/${number}/comments`
          : `PATCH /repos/{owner}/{repo}/issues/comments/${commentId}`;
      const { data } = await client.request(route, { owner, repo, body });
      return checkReply(Comment, data, "the summary").html_url;
    },
  });
}

async function postReview(
  client: ForgeClient,
  { owner, repo, number, headSha }: PlanInput["pullRequest"],
  planned: NewComment[],
): Promise<CommentsPosted> {
  const target = { owner, repo, pull_number: number, commit_id: headSha };
  const comments = planned.map(({ anchor, body }) => ({ ...anchor, body }));
  const failure = await catchFailure(
    client.request("POST /repos/{owner}/{repo}/pulls/{pull_number}/reviews", {
      ...target,
      event: "COMMENT",
      body: REVIEW_TEXT,
      comments,
    }),
  );
  if (!failure) return { posted: comments.length, warnings: [] };
  const cause = /one pending review/.test(failure.message) ? refuseOverDraft() : failure;
  if (cause.status !== 422) return { posted: 0, warnings: [describeFailure("The review", cause)] };

  // One bad comment rejects a whole review, and GitHub doesn't say which.
  const route = "POST /repos/{owner}/{repo}/pulls/{pull_number}/comments";
  return postEach(planned, [422], ({ anchor, body }) =>
    client.request(route, { ...target, ...anchor, body }),
  );
}
