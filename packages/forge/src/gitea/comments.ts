import { z } from "zod";
import type { ChangeRef } from "../change.ts";
import { ForgeError, isStatus } from "../errors.ts";
import type { SigningOptions } from "../plan/marker.ts";
import { type OwnComment, type Posted, parsePosted } from "../plan/posted.ts";
import { applyThumbsDown } from "../plan/thumbs.ts";
import { Account, type GiteaClient, toPath } from "./client.ts";
import { createWriterCheck } from "./writers.ts";

export const Comment = z.object({
  id: z.int(),
  html_url: z.string(),
  body: z.string(),
  user: Account.nullable(),
});
type Comment = z.infer<typeof Comment>;

const Review = z.object({
  id: z.int(),
  state: z.string(),
  body: z.string(),
  user: Account.nullable(),
  comments_count: z.int(),
});
type Review = z.infer<typeof Review>;

const Reaction = z.object({ content: z.string(), user: Account.nullable() });

/** Nobody else sees a draft, and an account has at most one on a pull request. */
export const isDraft = ({ state }: Review): boolean => state === "PENDING";

export async function readPosted(
  client: GiteaClient,
  ref: ChangeRef,
  signing: SigningOptions,
): Promise<Posted> {
  return applyThumbsDown(await readComments(client, ref, signing), {
    async listThumbsDown(commentId) {
      const path = `${toPath(ref)}/issues/comments/${commentId}/reactions`;
      const reactions = await client.list(path, Reaction, "the reactions");
      return reactions.flatMap(({ content, user }) => (content === "-1" && user ? user.login : []));
    },
    mayWrite: createWriterCheck(client, ref),
  });
}

/** Finds our comments by marker and author, since anyone can paste a marker. */
export async function readComments(
  client: GiteaClient,
  pullRequest: ChangeRef,
  { secret }: SigningOptions,
): Promise<Posted> {
  const readAt = Date.now();
  const signer = { pullRequest, secret };
  if (!client.hasToken) return parsePosted([], [], signer, readAt);

  const login = await readOwnLogin(client);
  const path = `${toPath(pullRequest)}/issues/${pullRequest.number}/comments`;
  const general = await client.list(path, Comment, "the comments");
  const inline: Comment[] = [];
  for (const review of await listOwnReviews(client, pullRequest, login)) {
    if (!isDraft(review)) inline.push(...(await listReviewComments(client, pullRequest, review)));
  }
  const toOwn = (comments: Comment[]): OwnComment[] =>
    comments
      .filter(({ user }) => user?.login === login)
      .sort((a, b) => a.id - b.id)
      .map(({ id, html_url: url, body }) => {
        return { commentId: id, nodeId: String(id), url, body, thumbsDown: null };
      });
  return parsePosted(toOwn(general), toOwn(inline), signer, readAt);
}

export async function readOwnLogin(client: GiteaClient): Promise<string> {
  try {
    const { data } = await client.request("GET /user");
    return client.checkReply(Account, data, "the token's account").login;
  } catch (error) {
    if (!isStatus(error, 403)) throw error;
    const cure = "Give the token the scope read:user, so that Revtrace can tell its own comments.";
    throw new ForgeError(
      "refused",
      `${client.names.name} doesn't name the token's account. ${cure}`,
    );
  }
}

export async function listOwnReviews(
  client: GiteaClient,
  ref: ChangeRef,
  login: string,
): Promise<Review[]> {
  const path = `${toPath(ref)}/pulls/${ref.number}/reviews`;
  const reviews = await client.listPages(path, Review, "the reviews");
  return reviews.filter(({ user }) => user?.login === login);
}

export async function listReviewComments(
  client: GiteaClient,
  ref: ChangeRef,
  { id, comments_count }: Review,
): Promise<Comment[]> {
  if (comments_count === 0) return [];
  const path = `${toPath(ref)}/pulls/${ref.number}/reviews/${id}/comments`;
  return client.list(path, Comment, "a review's comments");
}
