import type { ForgeClient } from "../client.ts";
import { ForgeError, isStatus } from "../errors.ts";
import { type Signer, withMarker } from "./marker.ts";
import type { CommentPlan } from "./plan.ts";

export interface ReviewPosted {
  posted: number;
  warnings: string[];
}

/** Only a missing permission is thrown: whatever else goes wrong, the summary has the findings. */
export async function postReview(
  client: ForgeClient,
  plan: CommentPlan,
  signer: Signer,
): Promise<ReviewPosted> {
  const { owner, repo, number, headSha } = plan.input.pullRequest;
  const target = { owner, repo, pull_number: number, commit_id: headSha };
  const comments = plan.comments.map(({ anchor, state, text }) => ({
    ...anchor,
    body: withMarker("finding", state, text, signer),
  }));
  if (comments.length === 0) return { posted: 0, warnings: [] };

  const failure = await failureOf(
    client.request("POST /repos/{owner}/{repo}/pulls/{pull_number}/reviews", {
      ...target,
      event: "COMMENT",
      body: "Revtrace has new findings. Its summary comment lists them all.",
      comments,
    }),
  );
  if (!failure) return { posted: comments.length, warnings: [] };
  if (failure.status !== 422) return { posted: 0, warnings: [warningOf("The review", failure)] };

  // One bad comment rejects a whole review, and GitHub doesn't say which.
  const result: ReviewPosted = { posted: 0, warnings: [] };
  for (const comment of comments) {
    const refusal = await failureOf(
      client.request("POST /repos/{owner}/{repo}/pulls/{pull_number}/comments", {
        ...target,
        ...comment,
      }),
    );
    if (!refusal) result.posted += 1;
    else result.warnings.push(warningOf(`The comment on ${comment.path}:${comment.line}`, refusal));
    if (refusal && refusal.status !== 422) break;
  }
  return result;
}

async function failureOf(request: Promise<unknown>): Promise<ForgeError | undefined> {
  try {
    await request;
    return undefined;
  } catch (error) {
    if (!(error instanceof ForgeError) || isStatus(error, 403)) throw error;
    return error;
  }
}

function warningOf(what: string, error: ForgeError): string {
  return `${what} failed, so the summary explains what has no comment. ${error.message}`;
}
