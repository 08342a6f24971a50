import { z } from "zod";
import type { ChangeRef } from "../change.ts";
import { ForgeError, isStatus } from "../errors.ts";
import { applyFeedback } from "../plan/feedback.ts";
import { hasMarker, type SigningOptions } from "../plan/marker.ts";
import {
  type HostReply,
  type OwnComment,
  type Posted,
  parsePosted,
  peekAnswered,
} from "../plan/posted.ts";
import { Account, type GiteaClient, toPath } from "./client.ts";
import { createWriterCheck } from "./writers.ts";

export const Comment = z.object({
  id: z.int(),
  html_url: z.string(),
  body: z.string(),
  user: Account.extend({ id: z.int().optional() }).nullable(),
});
type Comment = z.infer<typeof Comment>;

const LineComment = Comment.extend({
  pull_request_review_id: z.int().optional(),
  path: z.string().optional(),
  /** The line's number in the new file, or else 0 and `original_position` in the old. */
  position: z.int().default(0),
  original_position: z.int().default(0),
  /** The commit that last changed the line. */
  commit_id: z.string().optional(),
});
type LineComment = z.infer<typeof LineComment>;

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
  return applyFeedback(await readComments(client, ref, signing), {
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
  const own = general.filter(({ user }) => user?.login === login).sort((a, b) => a.id - b.id);
  const threads = toThreads(await listLineComments(client, pullRequest, login), login);
  return parsePosted(own.map(toOwnComment), threads, signer, readAt);
}

function toOwnComment({ id, html_url: url, body }: Comment): OwnComment {
  return { commentId: id, nodeId: String(id), url, body, thumbsDown: null };
}

/**
 * Gitea names no thread. A reply is on its first comment's line, and in its review if it was made
 * on the page. One from a review of its own goes to the latest finding on that line.
 */
function toThreads(comments: LineComment[], login: string): OwnComment[] {
  const byLine = Map.groupBy(comments, (one) =>
    [one.position, one.original_position, one.path].join(),
  );
  const threads = [...byLine.values()].flatMap((onLine) => {
    const started: { first: LineComment; replies: HostReply[] }[] = [];
    for (const comment of onLine) {
      const { id, body, user, pull_request_review_id: review, commit_id: commit } = comment;
      const isOwn = user?.login === login;
      if (isOwn && hasMarker(body, "finding")) {
        started.push({ first: comment, replies: [] });
        continue;
      }
      const answered = isOwn ? peekAnswered(body) : undefined;
      const thread =
        started.find(({ first }) => first.id === answered) ??
        started.findLast(({ first }) => first.pull_request_review_id === review) ??
        started.findLast(({ first }) => comment.position === 0 || first.commit_id === commit);
      // The accounts of Gitea's own jobs have negative ids.
      const isBot = (user?.id ?? 0) < 0;
      thread?.replies.push({ id, body, login: user?.login, isOwn, isBot });
    }
    return started.map(({ first, replies }) => ({ ...toOwnComment(first), replies }));
  });
  return threads.sort((a, b) => a.commentId - b.commentId);
}

/** Everyone's published ones, oldest first, unless none is ours. Each review costs a request. */
export async function listLineComments(
  client: GiteaClient,
  ref: ChangeRef,
  login: string,
): Promise<LineComment[]> {
  const reviews = (await listReviews(client, ref)).filter((review) => !isDraft(review));
  if (!reviews.some(({ user }) => user?.login === login)) return [];
  const comments: LineComment[] = [];
  for (const review of reviews) comments.push(...(await listReviewComments(client, ref, review)));
  return comments.sort((a, b) => a.id - b.id);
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

export function listReviews(client: GiteaClient, ref: ChangeRef): Promise<Review[]> {
  return client.listPages(`${toPath(ref)}/pulls/${ref.number}/reviews`, Review, "the reviews");
}

export async function listReviewComments(
  client: GiteaClient,
  ref: ChangeRef,
  { id, comments_count }: Review,
): Promise<LineComment[]> {
  if (comments_count === 0) return [];
  const path = `${toPath(ref)}/pulls/${ref.number}/reviews/${id}/comments`;
  return client.list(path, LineComment, "a review's comments");
}
