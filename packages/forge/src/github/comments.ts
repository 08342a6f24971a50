import { z } from "zod";
import type { ChangeRef, RepositoryName } from "../change.ts";
import { unlessMissing } from "../errors.ts";
import { applyFeedback } from "../plan/feedback.ts";
import type { SigningOptions } from "../plan/marker.ts";
import { type HostReply, type OwnComment, type Posted, parsePosted } from "../plan/posted.ts";
import type { FeedbackReader } from "../plan/thumbs.ts";
import { findOwnLogin } from "./account.ts";
import { checkReply, type ForgeClient } from "./client.ts";

export const Comment = z.object({
  id: z.number(),
  node_id: z.string(),
  html_url: z.string(),
  body: z.string().default(""),
  user: z.object({ login: z.string(), type: z.string().optional() }).nullable(),
  in_reply_to_id: z.number().nullish(),
  reactions: z.object({ "-1": z.number().optional() }).nullish(),
});
export type Comment = z.infer<typeof Comment>;

const Reactions = z.array(z.object({ user: z.object({ login: z.string() }).nullable() }));
/** GitHub gives a maintainer as `write`, and a triager as `read`. */
const Access = z.object({ permission: z.string() });
const WRITERS = ["admin", "write"];

export async function readPosted(
  client: ForgeClient,
  pullRequest: ChangeRef,
  options: SigningOptions = {},
): Promise<Posted> {
  const posted = await readComments(client, pullRequest, options);
  return applyFeedback(posted, createFeedbackReader(client, pullRequest));
}

/** Finds our comments by marker and author, since anyone can paste a marker. */
export async function readComments(
  client: ForgeClient,
  pullRequest: ChangeRef,
  { secret }: SigningOptions = {},
): Promise<Posted> {
  const readAt = Date.now();
  const signer = { pullRequest, secret };
  if (!client.hasToken) return parsePosted([], [], signer, readAt);

  const { owner, repo, number } = pullRequest;
  const page = { owner, repo, per_page: 100 };
  const list = (route: string): Promise<unknown[]> =>
    client.paginate(`GET /repos/{owner}/{repo}/${route}`, page);
  const replies = await Promise.all([
    list(`issues/${number}/comments`),
    list(`pulls/${number}/comments`),
  ]);
  const lists = replies.map((list) => checkReply(z.array(Comment), list, "the comments"));
  const login = await findOwnLogin(client, lists.flat(), signer);
  const [general = [], inline = []] = lists.map((list) =>
    list
      .filter(
        ({ user, in_reply_to_id }) => user !== null && user.login === login && !in_reply_to_id,
      )
      .map(toOwnComment),
  );
  const later = Map.groupBy(lists[1] ?? [], ({ in_reply_to_id }) => in_reply_to_id);
  const threads = inline.map((first) => {
    const replies = later.get(first.commentId)?.map((reply) => toReply(reply, login));
    return { ...first, replies: replies ?? [] };
  });
  return parsePosted(general, threads, signer, readAt);
}

function toReply({ id, body, user }: Comment, ownLogin: string | undefined): HostReply {
  const isOwn = user !== null && user.login === ownLogin;
  return { id, body, login: user?.login, isOwn, isBot: user?.type === "Bot" };
}

function toOwnComment({ id, node_id, html_url, body, reactions }: Comment): OwnComment {
  const thumbsDown = reactions?.["-1"] ?? 0;
  return { commentId: id, nodeId: node_id, url: html_url, body, thumbsDown };
}

function createFeedbackReader(
  client: ForgeClient,
  { owner, repo }: RepositoryName,
): FeedbackReader {
  return {
    async listThumbsDown(comment_id) {
      const list = await client.paginate(
        "GET /repos/{owner}/{repo}/pulls/comments/{comment_id}/reactions",
        { owner, repo, comment_id, per_page: 100, content: "-1" },
      );
      return checkReply(Reactions, list, "the reactions").flatMap(({ user }) => user?.login ?? []);
    },
    mayWrite: (login) => mayWrite(client, { owner, repo }, login),
  };
}

export async function mayWrite(
  client: ForgeClient,
  { owner, repo }: RepositoryName,
  username: string,
): Promise<boolean> {
  const route = "GET /repos/{owner}/{repo}/collaborators/{username}/permission";
  const reply = await client.request(route, { owner, repo, username }).catch(unlessMissing);
  return !!reply && WRITERS.includes(checkReply(Access, reply.data, "a permission").permission);
}
