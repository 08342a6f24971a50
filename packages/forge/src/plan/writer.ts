// What a host supplies for posting, and the parts that hosts build it from.
import { catchFailure, ForgeError } from "../errors.ts";
import type { PlannedComment } from "./plan.ts";
import type { Posted, PostedThread } from "./posted.ts";

export type ThreadRef = Pick<PostedThread, "commentId" | "nodeId">;

export type CommentsPosted = { posted: number; warnings: string[] };

/** `body` is signed and inert, so a host writes it as it is. */
export type NewComment = Pick<PlannedComment, "anchor" | "span"> & { body: string };

/** What `writePlan` needs of one pull request on a host. A refusal with 403 means read-only. */
export interface CommentWriter {
  hasToken: boolean;
  /** The permission to grant, in the host's words. */
  permission: string;
  readComments(): Promise<Posted>;
  readHead(): Promise<string>;
  /** Throws only for a 403. Any of them may be lost: they are read back, and the summary explains the rest. */
  postComments(comments: NewComment[]): Promise<CommentsPosted>;
  /** False if it was resolved already, or the host can't. A 403 means only that the token may not. */
  resolveThread(thread: ThreadRef): Promise<boolean>;
  /** What to do about that 403. */
  resolvingRemedy: string;
  editComment(thread: ThreadRef, body: string): Promise<void>;
  reply(thread: ThreadRef, body: string): Promise<void>;
  /** Edits that comment, or adds one. Returns its URL. */
  writeSummary(commentId: number | undefined, body: string): Promise<string>;
}

/** For a host whose reviews have a text of their own. */
export const REVIEW_TEXT = "Revtrace has new findings. Its summary comment lists them all.";

export function describeFailure(what: string, error: ForgeError): string {
  return `${what} failed, so the summary explains what has no comment. ${error.message}`;
}

/** A host either refuses a second review, or publishes the draft along with it. */
export function refuseOverDraft(): ForgeError {
  return new ForgeError(
    "refused",
    "The token's account has a review in draft. Submit or delete that, or give Revtrace an account of its own.",
  );
}

/** Posts one at a time. It goes on after a status that concerns one comment, and stops at any other. */
export async function postEach(
  comments: NewComment[],
  ofOneComment: number[],
  post: (comment: NewComment) => Promise<unknown>,
): Promise<CommentsPosted> {
  const result: CommentsPosted = { posted: 0, warnings: [] };
  for (const comment of comments) {
    const { path, line } = comment.anchor;
    const refusal = await catchFailure(post(comment));
    if (refusal) result.warnings.push(describeFailure(`The comment on ${path}:${line}`, refusal));
    else result.posted += 1;
    if (refusal && !ofOneComment.includes(refusal.status ?? 0)) break;
  }
  return result;
}
