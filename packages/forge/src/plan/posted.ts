import type { Dismissal, Dispute, EarlierFinding } from "@revtrace/core";
import { hasMarker, readMarker, type Signer } from "./marker.ts";
import {
  AnswerState,
  listTold,
  SummaryState,
  ThreadState,
  type TrackedFinding,
  toEarlierFinding,
} from "./state.ts";

/** A later comment in one of our threads, by anyone. */
export interface HostReply {
  id: number;
  login: string | undefined;
  /** By the token's account, which a person may use too. */
  isOwn: boolean;
  /** By an account that the host shows to be a program's. */
  isBot: boolean;
  body: string;
}

export interface PostedReply {
  id: number;
  /** A person's login. Null for a program's reply, which is never answered. */
  by: string | null;
  text: string;
  /** Set for one of our answers, and null if its state can't be trusted or read. */
  answer?: AnswerState | null;
}

/** A comment by our own account that is not a reply. */
export interface OwnComment {
  commentId: number;
  /** The id by which the host finds its thread. */
  nodeId: string;
  url: string;
  body: string;
  /** From anyone. Null where the host doesn't count them in its list of comments. */
  thumbsDown: number | null;
  /** Oldest first. */
  replies?: HostReply[];
}

/** One of our inline comments. Its `finding` is as it was posted; `finding.key` is the link. */
export interface PostedThread extends ThreadState, Omit<OwnComment, "body" | "replies"> {
  /** The comment without its marker. */
  text: string;
  replies?: PostedReply[];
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
  /** For the review's `dismissals`: the places that a writer gave a thumbs-down or that an answer withdrew, by their thread's key. */
  dismissals: Dismissal[];
  /** For the review's `disputes`: the replies that wait for an answer. Absent if there are none. */
  disputes?: Dispute[];
  warnings: string[];
}

/** `general` and `inline` are oldest first. */
export function parsePosted(
  general: OwnComment[],
  inline: OwnComment[],
  signer: Signer,
  readAt: number,
): Posted {
  const summaries = general.flatMap(({ commentId, body }) => {
    const marked = readMarker("summary", SummaryState, body, signer);
    return marked ? { commentId, state: marked.state } : [];
  });
  const [summary = null] = summaries.sort(
    (a, b) => (b.state?.startedAt ?? 0) - (a.state?.startedAt ?? 0),
  );

  let ignored = summary?.state === null ? 1 : 0;
  const threads: PostedThread[] = [];
  for (const { body, replies: later = [], ...comment } of inline) {
    const marked = readMarker("finding", ThreadState, body, signer);
    if (marked && !marked.state) ignored += 1;
    if (!marked?.state) continue;
    const replies = later.map((reply) => parseReply(reply, comment.commentId, signer));
    ignored += replies.filter(({ answer }) => answer === null).length;
    const thread = { ...marked.state, ...comment, text: marked.text };
    threads.push({ ...thread, ...(replies.length > 0 && { replies }) });
  }

  const findings = mergeFindings(summary?.state ?? null, threads);
  const open = findings.filter(({ fixed }) => !fixed).map(toEarlierFinding);
  const warning = `Ignored the state in ${ignored} of Revtrace's comments: it is damaged, from a later release, or not signed with this secret. Their findings may be posted again.`;
  const warnings = ignored > 0 ? [warning] : [];
  return { readAt, summary, threads, findings, open, dismissals: [], warnings };
}

/** The first comment of the thread that an answer claims to be in, for a host that doesn't say. */
export function peekAnswered(body: string): number | undefined {
  return readMarker("answer", AnswerState, body)?.state?.commentId;
}

/** A name such as `renovate-bot` or `deploy[bot]`, since not every host says which accounts are programs. */
const BOT_NAME = /(?:^|[-_.[])bot\]?$/i;

function parseReply(reply: HostReply, commentId: number, signer: Signer): PostedReply {
  const { id, login, isOwn, isBot, body } = reply;
  const marked = isOwn && readMarker("answer", AnswerState, body, signer);
  if (marked) {
    const answer = marked.state?.commentId === commentId ? marked.state : null;
    return { id, by: null, text: "", answer };
  }
  // A marker may be from a Revtrace that posts under another account.
  const isPerson = !isBot && login && !BOT_NAME.test(login) && !hasMarker(body);
  return isPerson ? { id, by: login, text: body } : { id, by: null, text: "" };
}

/** The keys of the places whose thread has a thumbs-down that counts, or a withdrawal. */
export function listRuledOut({ threads, dismissals }: Posted): Set<string> {
  const ids = new Set(dismissals.map(({ id }) => id));
  const ruledOut = threads.filter(({ finding }) => ids.has(finding.key));
  return new Set(ruledOut.flatMap(listTold).map(({ key }) => key));
}

export function indexOpen({ findings }: Posted): Map<string, TrackedFinding> {
  return new Map(findings.filter(({ fixed }) => !fixed).map((one) => [one.key, one]));
}

/** Threads fill in for a summary that was deleted, or that a killed run never updated. */
function mergeFindings(summary: SummaryState | null, threads: PostedThread[]): TrackedFinding[] {
  const byKey = new Map(summary?.findings.map((finding) => [finding.key, finding]));
  for (const thread of threads) {
    for (const finding of listTold(thread)) {
      const known = byKey.get(finding.key);
      const isLater = finding.fixed !== null || thread.push.number > (summary?.push.number ?? 0);
      if (!known || (!known.fixed && isLater)) byKey.set(finding.key, finding);
    }
  }
  return [...byKey.values()];
}
