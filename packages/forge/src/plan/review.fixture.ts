import {
  type FileDiff,
  type Finding,
  type FollowUp,
  type Report,
  stoppedReport,
} from "@revtrace/core";
import { type Signer, withMarker } from "./marker.ts";
import { type CommentOptions, type CommentPlan, planComments } from "./plan.ts";
import { type OwnComment, type Posted, parsePosted } from "./posted.ts";

export const NAME = { owner: "acme", repo: "shop", number: 1 };

export const sha = (digit: string): string => digit.repeat(40);

/** A new file whose line N is `line N`. */
export function addedFile(path: string, length: number): FileDiff {
  const lines = Array.from({ length }, (_, at) => ({
    ...{ kind: "added" as const, text: `line ${at + 1}` },
    ...{ oldLine: null, newLine: at + 1 },
  }));
  return {
    ...{ path, previousPath: null, change: "added", oldMode: null, newMode: null, binary: false },
    ...{
      additions: length,
      deletions: 0,
      hunks: [{ section: "", oldStart: 1, newStart: 1, lines }],
    },
  };
}

export function findingAt(line: number, changes: Partial<Finding> = {}): Finding {
  return {
    ...{ id: `f${line}`, path: "a.txt", line, endLine: line, side: "new", severity: "high" },
    ...{ category: "correctness", title: `Bug ${line}`, explanation: `Why ${line} is wrong.` },
    ...{ suggestion: null, pattern: "off_by_one", evidence: `line ${line}`, source: "logic" },
    ...{ origin: "introduced", verdict: "verified", excerpt: [] },
    ...changes,
  };
}

export function reportOf(findings: Finding[], changes: Partial<Report> = {}): Report {
  const size = { additions: 1, deletions: 0 };
  return {
    ...stoppedReport("input_error", ""),
    ...{ status: "success", passed: true, headline: "Reviewed.", reasons: [], findings },
    model: { provider: "openai-compatible", id: "scripted" },
    files: [{ path: "a.txt", previousPath: null, ...size, coverage: "reviewed", reason: null }],
    usage: { calls: 3, inputTokens: 5400, outputTokens: 720, cachedTokens: 0, costUsd: 0.018 },
    ...changes,
  };
}

export function stillOpen(id: string, findingId: string | null = id): FollowUp {
  return { id, outcome: "open", findingId, reason: null };
}

export function gone(id: string): FollowUp {
  return { id, outcome: "gone", findingId: null, reason: null };
}

export function cleared(id: string, reason: string): FollowUp {
  return { id, outcome: "cleared", findingId: null, reason };
}

/** A pull request's comments in memory, with real markers, where every write is taken. */
export class Conversation {
  general: OwnComment[] = [];
  inline: OwnComment[] = [];
  readonly #signer: Signer = { pullRequest: NAME, secret: "a secret" };
  readonly #files: FileDiff[];

  constructor(files: FileDiff[] = [addedFile("a.txt", 40)]) {
    this.#files = files;
  }

  get posted(): Posted {
    return parsePosted(this.general, this.inline, this.#signer, 0);
  }

  get summary(): string {
    return this.general[0]?.body ?? "";
  }

  /** Posts the report as the review of the commit `sha(head)`. */
  push(head: string, report: Report, options?: CommentOptions): CommentPlan {
    const pullRequest = { ...NAME, headSha: sha(head) };
    const input = { report, files: this.#files, pullRequest, options };
    const plan = planComments({ ...input, posted: this.posted });
    for (const { state, text } of plan.comments) {
      const id = this.inline.length;
      this.inline.push(commentOf(id, withMarker("finding", state, text, this.#signer)));
    }
    for (const { commentId: id, state, text } of plan.fixes) {
      this.inline[id] = commentOf(id, withMarker("finding", state, text, this.#signer));
    }
    const { state, text } = planComments({ ...input, posted: this.posted }).summary;
    this.general = [commentOf(0, withMarker("summary", state, text, this.#signer))];
    return plan;
  }
}

export function commentOf(id: number, body: string): OwnComment {
  const url = `https://forge.invalid/${id}`;
  return { commentId: id, nodeId: `node${id}`, url, body, thumbsDown: 0 };
}
