import { catchFailure, ForgeError } from "../errors.ts";
import type { CommentsPosted, NewComment } from "./apply.ts";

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
