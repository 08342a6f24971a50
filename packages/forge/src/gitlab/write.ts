import { z } from "zod";
import type { ChangeRef } from "../change.ts";
import { ForgeError, isStatus } from "../errors.ts";
import {
  type Applied,
  type CommentsPosted,
  type NewComment,
  type ThreadsResolved,
  writePlan,
} from "../plan/apply.ts";
import type { SigningOptions } from "../plan/marker.ts";
import type { CommentPlan, PlanInput, PlannedFix } from "../plan/plan.ts";
import { postEach } from "../plan/refusals.ts";
import { type GitLabClient, toProject } from "./client.ts";
import { readComments, toNoteUrl } from "./comments.ts";
import { requestPrepared } from "./merge-request.ts";
import { toPosition } from "./position.ts";

const Written = z.object({ id: z.int() });

/** GitLab's answers to a position that it can't find in its diff. */
const MISPLACED = [400, 422, 500];

export function applyPlan(
  client: GitLabClient,
  plan: CommentPlan,
  signing: SigningOptions,
): Promise<Applied> {
  const { pullRequest } = plan.input;
  const [project, iid] = [toProject(pullRequest), pullRequest.number];
  return writePlan(plan, signing, {
    hasToken: client.hasToken,
    permission: "the scope api and the role Developer",
    readComments: () => readComments(client, pullRequest, signing),
    readHead: async () => (await requestPrepared(client, pullRequest)).diff_refs.head_sha,
    postComments: (comments) => postComments(client, pullRequest, comments),
    resolveThreads: (threads) => resolveThreads(client, pullRequest, threads),
    async editComment({ nodeId, commentId }, body) {
      await client.call(Written, "a comment", ({ discussions }) =>
        discussions.editNote(project, iid, nodeId, commentId, { body }),
      );
    },
    async reply({ nodeId }, body) {
      await client.call(Written, "an answer", ({ discussions }) =>
        discussions.addNote(project, iid, nodeId, body),
      );
    },
    async writeSummary(noteId, body) {
      const { id } = await client.call(Written, "the summary", ({ notes }) =>
        noteId === undefined
          ? notes.create(project, iid, body)
          : notes.edit(project, iid, noteId, { body }),
      );
      return toNoteUrl(client, pullRequest, id);
    },
  });
}

/** One at a time, since publishing drafts would also publish a person's under the same account. */
async function postComments(
  client: GitLabClient,
  pullRequest: PlanInput["pullRequest"],
  comments: NewComment[],
): Promise<CommentsPosted> {
  const { diff_refs: refs } = await requestPrepared(client, pullRequest);
  // The lines are those of the head that was reviewed. The next check of the head says so.
  if (refs.head_sha !== pullRequest.headSha) return { posted: 0, warnings: [] };
  const project = encodeURIComponent(toProject(pullRequest));
  const endpoint = `${project}/merge_requests/${pullRequest.number}/discussions`;
  return postEach(comments, MISPLACED, (comment) => {
    const body = { body: comment.body, position: toPosition(comment, refs) };
    // Gitbeaker's own `create` splits a position at each "&", so a file's name could replace the text.
    return client.call(z.unknown(), "a comment", ({ discussions }) =>
      discussions.requester.post(endpoint, { body }),
    );
  });
}

async function resolveThreads(
  client: GitLabClient,
  ref: ChangeRef,
  threads: PlannedFix[],
): Promise<ThreadsResolved> {
  const result: ThreadsResolved = { resolved: 0, warnings: [] };
  try {
    for (const { nodeId } of threads) {
      await client.call(z.unknown(), "a thread", ({ discussions }) =>
        discussions.resolve(toProject(ref), ref.number, nodeId, true),
      );
      result.resolved += 1;
    }
  } catch (error) {
    if (!(error instanceof ForgeError)) throw error;
    if (isStatus(error, 403)) result.remedy = "Give its account the role Developer.";
    else result.warnings.push(`Fixed threads were not resolved. ${(error as ForgeError).message}`);
  }
  return result;
}
