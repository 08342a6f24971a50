import type { ChangeRef } from "../change.ts";
import { catchFailure, isStatus } from "../errors.ts";
import { type Applied, writePlan } from "../plan/apply.ts";
import { hasMarker, type SigningOptions } from "../plan/marker.ts";
import type { CommentPlan, PlanInput } from "../plan/plan.ts";
import {
  type CommentsPosted,
  describeFailure,
  type NewComment,
  postEach,
  REVIEW_TEXT,
  refuseOverDraft,
} from "../plan/writer.ts";
import { type GiteaClient, toPath } from "./client.ts";
import {
  Comment,
  isDraft,
  listLineComments,
  listReviewComments,
  listReviews,
  readComments,
  readOwnLogin,
} from "./comments.ts";
import { requestPull } from "./pull-request.ts";

export function applyPlan(
  client: GiteaClient,
  plan: CommentPlan,
  signing: SigningOptions,
): Promise<Applied> {
  const { pullRequest } = plan.input;
  const issues = `${toPath(pullRequest)}/issues`;
  // An inline comment is edited as any other is.
  const edit = (id: number, body: string) =>
    client.request(`PATCH ${issues}/comments/${id}`, { body });
  return writePlan(plan, signing, {
    hasToken: client.hasToken,
    permission: "the scopes write:repository and write:issue",
    readComments: () => readComments(client, pullRequest, signing),
    readHead: async () => (await requestPull(client, pullRequest)).head.sha,
    postComments: (comments) => postComments(client, pullRequest, comments),
    resolveThread: ({ commentId }) => resolveThread(client, pullRequest, commentId),
    resolvingRemedy: "Give its account write access, or resolve them by hand.",
    editComment: async ({ commentId }, body) => void (await edit(commentId, body)),
    reply: ({ commentId }, body) => postReply(client, pullRequest, commentId, body),
    async writeSummary(commentId, body) {
      const { data } = await (commentId === undefined
        ? client.request(`POST ${issues}/${pullRequest.number}/comments`, { body })
        : edit(commentId, body));
      return client.checkReply(Comment, data, "the summary").html_url;
    },
  });
}

/**
 * Gitea adds a review's comments to the account's draft one by one, and then publishes that. So a
 * review that fails leaves a draft, which the next would publish or fail on.
 */
async function postComments(
  client: GiteaClient,
  pullRequest: PlanInput["pullRequest"],
  comments: NewComment[],
): Promise<CommentsPosted> {
  const login = await readOwnLogin(client);
  const postReview = (some: NewComment[]): Promise<unknown> =>
    client.request(`POST ${toPath(pullRequest)}/pulls/${pullRequest.number}/reviews`, {
      event: "COMMENT",
      commit_id: pullRequest.headSha,
      body: REVIEW_TEXT,
      comments: some.map(({ anchor: { path, line, side }, body }) => {
        return { path, body, [side === "LEFT" ? "old_position" : "new_position"]: line };
      }),
    });
  const discard = (): Promise<boolean> => discardDraft(client, pullRequest, login);

  const failure = await catchFailure(discard().then(() => postReview(comments)));
  if (!failure) return { posted: comments.length, warnings: [] };
  // Only a draft shows that nothing was published, so that posting again repeats nothing.
  if (failure.status !== 500 || !(await discard().catch(() => false)))
    return { posted: 0, warnings: [describeFailure("The review", failure)] };
  return postEach(comments, [500], (comment) =>
    postReview([comment]).catch(async (error: unknown) => {
      if (isStatus(error, 500)) await discard();
      throw error;
    }),
  );
}

async function postReply(
  client: GiteaClient,
  ref: PlanInput["pullRequest"],
  commentId: number,
  body: string,
): Promise<void> {
  const pull = `${toPath(ref)}/pulls/${ref.number}`;
  try {
    await client.request(`POST ${pull}/comments/${commentId}/replies`, { body });
  } catch (error) {
    if (!isStatus(error, 404, 405)) throw error;
    // Forgejo and Gitea before 1.27 have no such route, but show a line's comments together.
    const login = await readOwnLogin(client);
    const first = (await listLineComments(client, ref, login)).find(({ id }) => id === commentId);
    if (!first) throw error;
    const { path, position: new_position, original_position: old_position } = first;
    await discardDraft(client, ref, login);
    await client.request(`POST ${pull}/reviews`, {
      event: "COMMENT",
      commit_id: ref.headSha,
      comments: [{ path, body, new_position, old_position }],
    });
  }
}

/** Says whether there was one. A draft that a person began under this account is theirs to finish. */
async function discardDraft(client: GiteaClient, ref: ChangeRef, login: string): Promise<boolean> {
  const draft = (await listReviews(client, ref)).find(
    (one) => isDraft(one) && one.user?.login === login,
  );
  if (!draft) return false;
  const comments = await listReviewComments(client, ref, draft);
  if (draft.body !== "" || !comments.every(({ body }) => hasMarker(body))) throw refuseOverDraft();
  await client.request(`DELETE ${toPath(ref)}/pulls/${ref.number}/reviews/${draft.id}`);
  return true;
}

async function resolveThread(client: GiteaClient, ref: ChangeRef, id: number): Promise<boolean> {
  try {
    await client.request(`POST ${toPath(ref)}/pulls/comments/${id}/resolve`);
    return true;
  } catch (error) {
    // Forgejo and older Giteas have no such route, and no permission would help.
    if (isStatus(error, 404, 405)) return false;
    throw error;
  }
}
