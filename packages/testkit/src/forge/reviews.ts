import { checkPlacement, type Placement } from "./anchors.ts";
import { commitsBetween, findMergeBase, listChangedFiles } from "./history.ts";
import { checkBody, refuseReview } from "./refusal.ts";
import { type Forge, type ForgeReview, newComment, type Pull, type Thread } from "./state.ts";

export interface NewReview {
  commit_id?: string;
  body?: string;
  state: ForgeReview["state"];
  comments: (Placement & { body: string })[];
}

/** Stores the review with all of its comments, or refuses it and stores nothing. */
export function addReview(forge: Forge, pull: Pull, author: string, input: NewReview): ForgeReview {
  const { commit_id: commitId = pull.headSha, body = "", state, comments } = input;
  if (pull.drafting.includes(author)) {
    throw refuseReview("User can only have one pending review per pull request");
  }
  if (!commitsBetween(forge, pull.baseSha, pull.headSha).includes(commitId)) {
    throw refuseReview("The commitOID is not part of the pull request");
  }
  const files = listChangedFiles(forge, pull, commitId);
  for (const comment of comments) {
    checkBody(forge, "PullRequestReview", comment.body);
    checkPlacement(forge, files, comment);
  }
  const review = { ...newComment(forge, author, body), commitId, state };
  pull.reviews.push(review);
  const mergeBase = findMergeBase(forge, pull, commitId);
  for (const { path, body, line, side = "RIGHT", start_line, start_side = "RIGHT" } of comments) {
    const first = newComment(forge, author, body);
    pull.threads.push({
      id: `PRRT_${first.id}`,
      path,
      commitId,
      mergeBase,
      side,
      startSide: start_line === undefined ? null : start_side,
      originalLine: line,
      originalStartLine: start_line ?? null,
      comments: [first],
      resolvedBy: null,
      resolutionReason: null,
    });
  }
  return review;
}

/** As on GitHub, a reply brings a review with an empty body into being. */
export function addReply(
  forge: Forge,
  pull: Pull,
  thread: Thread,
  { author, body }: { author: string; body: string },
): void {
  checkBody(forge, "PullRequestReviewComment", body);
  addReview(forge, pull, author, { state: "COMMENTED", comments: [] });
  thread.comments.push(newComment(forge, author, body));
}
