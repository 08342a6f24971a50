import type { Dismissal, EarlierFinding } from "@revtrace/core";
import { z } from "zod";
import type { ForgeClient } from "../client.ts";
import { checkReply } from "../errors.ts";
import type { PullRequestName } from "../pull-request.ts";
import { ownLogin } from "./account.ts";
import { readMarker, type Signer, type SigningOptions } from "./marker.ts";
import { asEarlier, SummaryState, ThreadState, type TrackedFinding } from "./state.ts";
import { withThumbsDown } from "./thumbs.ts";

export const Comment = z.object({
  id: z.number(),
  node_id: z.string(),
  html_url: z.string(),
  body: z.string().default(""),
  user: z.object({ login: z.string() }).nullable(),
  in_reply_to_id: z.number().nullish(),
  reactions: z.object({ "-1": z.number().optional() }).nullish(),
});
export type Comment = z.infer<typeof Comment>;

/** One of our inline comments. Its `finding` is as it was posted; `finding.key` is the link. */
export interface PostedThread extends ThreadState {
  commentId: number;
  /** The comment's id in GraphQL. */
  nodeId: string;
  url: string;
  /** The comment without its marker. */
  text: string;
  /** From anyone. */
  thumbsDown: number;
}

/** What earlier runs left on a pull request. */
export interface Posted {
  /** When this was read. Of two runs, the one that read later is the newer. */
  readAt: number;
  /** The comment to update. Its state is null when it can't be trusted or read. */
  summary: { commentId: number; state: SummaryState | null } | null;
  threads: PostedThread[];
  /** Every finding that is remembered, open or fixed, as it was last seen. */
  findings: TrackedFinding[];
  /** For the review's `earlier`. Each one's `id` is its key. */
  open: EarlierFinding[];
  /** For the review's `dismissals`: the findings that a writer gave a thumbs-down, by key. */
  dismissals: Dismissal[];
  warnings: string[];
}

export async function readPosted(
  client: ForgeClient,
  pullRequest: PullRequestName,
  options: SigningOptions = {},
): Promise<Posted> {
  return withThumbsDown(client, pullRequest, await readComments(client, pullRequest, options));
}

/** Finds our comments by marker and author, since anyone can paste a marker. */
export async function readComments(
  client: ForgeClient,
  pullRequest: PullRequestName,
  { secret }: SigningOptions = {},
): Promise<Posted> {
  const readAt = Date.now();
  const signer = { pullRequest, secret };
  if (!client.hasToken) return postedFrom([], [], signer, readAt);

  const { owner, repo, number } = pullRequest;
  const page = { owner, repo, per_page: 100 };
  const replies = await Promise.all([
    client.paginate("GET /repos/{owner}/{repo}/issues/{issue_number}/comments", {
      ...page,
      issue_number: number,
    }),
    client.paginate("GET /repos/{owner}/{repo}/pulls/{pull_number}/comments", {
      ...page,
      pull_number: number,
    }),
  ]);
  const lists = replies.map((list) => checkReply(z.array(Comment), list, "the comments"));
  const login = await ownLogin(client, lists.flat(), signer);
  const [general = [], inline = []] = lists.map((list) =>
    list.filter(({ user }) => user !== null && user.login === login),
  );
  return postedFrom(general, inline, signer, readAt);
}

/** `general` and `inline` are our own account's comments, oldest first. */
export function postedFrom(
  general: Comment[],
  inline: Comment[],
  signer: Signer,
  readAt: number,
): Posted {
  const summaries = general.flatMap(({ id, body }) => {
    const marked = readMarker("summary", SummaryState, body, signer);
    return marked ? { commentId: id, state: marked.state } : [];
  });
  const [summary = null] = summaries.sort(
    (a, b) => (b.state?.startedAt ?? 0) - (a.state?.startedAt ?? 0),
  );

  let ignored = summary?.state === null ? 1 : 0;
  const threads: PostedThread[] = [];
  for (const { id, node_id, html_url, body, in_reply_to_id, reactions } of inline) {
    const marked = in_reply_to_id ? undefined : readMarker("finding", ThreadState, body, signer);
    if (marked?.state) {
      const { state, text } = marked;
      const thumbsDown = reactions?.["-1"] ?? 0;
      threads.push({ ...state, commentId: id, nodeId: node_id, url: html_url, text, thumbsDown });
    } else if (marked) ignored += 1;
  }

  const findings = latestOf(summary?.state ?? null, threads);
  const open = findings.filter(({ fixed }) => !fixed).map(asEarlier);
  const warning = `Ignored the state in ${ignored} of Revtrace's comments: it is damaged, from a later release, or not signed with this secret. Their findings may be posted again.`;
  return {
    readAt,
    summary,
    threads,
    findings,
    open,
    dismissals: [],
    warnings: ignored > 0 ? [warning] : [],
  };
}

/** A thread knows more than a summary that was deleted, or that a killed run never wrote. */
function latestOf(summary: SummaryState | null, threads: PostedThread[]): TrackedFinding[] {
  const byKey = new Map(summary?.findings.map((finding) => [finding.key, finding]));
  for (const { push, finding } of threads) {
    const known = byKey.get(finding.key);
    const isLater = finding.fixed !== null || push.number > (summary?.push.number ?? 0);
    if (!known || (!known.fixed && isLater)) byKey.set(finding.key, finding);
  }
  return [...byKey.values()];
}
