import { checkPlacement, type Placement, toAnchor } from "./anchors.ts";
import { commitsBetween, findMergeBase, listChangedFiles } from "./history.ts";
import { checkBody, Refusal } from "./refusal.ts";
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
  if (!commitsBetween(forge, pull.baseSha, pull.headSha).includes(commitId)) {
    throw new Refusal(422, "Unprocessable Entity", [
      "The commitOID is not part of the pull request",
    ]);
  }
  const files = listChangedFiles(forge, pull, commitId);
  for (const comment of comments) {
    checkBody(forge, "PullRequestReview", comment.body);
    checkPlacement(forge, files, comment);
  }
  const review = { ...newComment(forge, author, body), commitId, state };
  pull.reviews.push(review);
  const mergeBase = findMergeBase(forge, pull, commitId);
  for (const comment of comments) {
    const first = { ...newComment(forge, author, comment.body), reviewId: review.id };
    pull.threads.push({
      ...toAnchor(comment, commitId, mergeBase),
      id: `PRRT_${first.id}`,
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
): Thread["comments"][number] {
  checkBody(forge, "PullRequestReviewComment", body);
  const review = addReview(forge, pull, author, { state: "COMMENTED", comments: [] });
  const reply = { ...newComment(forge, author, body), reviewId: review.id };
  thread.comments.push(reply);
  return reply;
}
