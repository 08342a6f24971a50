import type { Dismissal, EarlierFinding } from "@revtrace/core";
import { readMarker, type Signer } from "./marker.ts";
import {
  listTold,
  SummaryState,
  ThreadState,
  type TrackedFinding,
  toEarlierFinding,
} from "./state.ts";

/** A comment by our own account that is not a reply. */
export interface OwnComment {
  commentId: number;
  /** The id by which the host finds its thread. */
  nodeId: string;
  url: string;
  body: string;
  /** From anyone. Null where the host doesn't count them in its list of comments. */
  thumbsDown: number | null;
}

/** One of our inline comments. Its `finding` is as it was posted; `finding.key` is the link. */
export interface PostedThread extends ThreadState, Omit<OwnComment, "body"> {
  /** The comment without its marker. */
  text: string;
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
  /** For the review's `dismissals`: the places that a writer gave a thumbs-down, by their thread's key. */
  dismissals: Dismissal[];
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
  for (const { body, ...comment } of inline) {
    const marked = readMarker("finding", ThreadState, body, signer);
    if (marked?.state) threads.push({ ...marked.state, ...comment, text: marked.text });
    else if (marked) ignored += 1;
  }

  const findings = mergeFindings(summary?.state ?? null, threads);
  const open = findings.filter(({ fixed }) => !fixed).map(toEarlierFinding);
  const warning = `Ignored the state in ${ignored} of Revtrace's comments: it is damaged, from a later release, or not signed with this secret. Their findings may be posted again.`;
  const warnings = ignored > 0 ? [warning] : [];
  return { readAt, summary, threads, findings, open, dismissals: [], warnings };
}

/** The keys of the places whose comment has a thumbs-down that counts. */
export function listThumbed({ threads, dismissals }: Posted): Set<string> {
  const ids = new Set(dismissals.map(({ id }) => id));
  const thumbed = threads.filter(({ finding }) => ids.has(finding.key));
  return new Set(thumbed.flatMap(listTold).map(({ key }) => key));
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
