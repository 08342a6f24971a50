import { z } from "zod";
import { type Applied, writePlan } from "../plan/apply.ts";
import type { SigningOptions } from "../plan/marker.ts";
import type { CommentPlan, PlanInput } from "../plan/plan.ts";
import { type CommentsPosted, type NewComment, postEach } from "../plan/writer.ts";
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
    async resolveThread({ nodeId }) {
      await client.call(z.unknown(), "a thread", ({ discussions }) =>
        discussions.resolve(project, iid, nodeId, true),
      );
      return true;
    },
    resolvingRemedy: "Give its account the role Developer.",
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
