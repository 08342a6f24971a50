import { z } from "zod";
import { listThreads } from "../anchors.ts";
import { checkBody, found } from "../refusal.ts";
import { addReply, addReview } from "../reviews.ts";
import { type Json, reviewCommentJson, reviewJson, userJson, writingJson } from "../shapes.ts";
import {
  type Forge,
  type ForgeComment,
  listReviewComments,
  newComment,
  type Pull,
} from "../state.ts";
import {
  type Call,
  findPull,
  parseInput,
  REPOSITORY,
  type Routes,
  requireWriter,
  selectPage,
} from "./context.ts";

const Side = z.enum(["LEFT", "RIGHT"]).optional();
const Body = z.object({ body: z.string() });
const LineComment = z.strictObject({
  path: z.string(),
  body: z.string(),
  line: z.int(),
  side: Side,
  start_line: z.int().optional(),
  start_side: Side,
});
const Review = z.object({
  commit_id: z.string().optional(),
  body: z.string().optional(),
  event: z.enum(["COMMENT", "APPROVE", "REQUEST_CHANGES"]),
  comments: z.array(LineComment).default([]),
});
const SingleComment = LineComment.extend({ commit_id: z.string() });
const THUMBS: Record<string, string> = { THUMBS_UP: "+1", THUMBS_DOWN: "-1" };
const STATES = {
  COMMENT: "COMMENTED",
  APPROVE: "APPROVED",
  REQUEST_CHANGES: "CHANGES_REQUESTED",
} as const;

function reviewCommentsJson(forge: Forge, pull: Pull): Json[] {
  return listThreads(forge, pull)
    .flatMap((thread) => thread.comments.map((comment) => ({ thread, comment })))
    .sort((a, b) => a.comment.id - b.comment.id)
    .map(({ thread, comment }) => reviewCommentJson(forge, pull, thread, comment));
}

/** The comment that the path names, among those that `listComments` gives for each pull request. */
function findComment(
  call: Call,
  listComments: (pull: Pull) => ForgeComment[],
): [Pull, ForgeComment] {
  const isIt = (comment: ForgeComment): boolean => String(comment.id) === call.req.param("id");
  const pull = found(call.env.forge.pulls.find((candidate) => listComments(candidate).some(isIt)));
  return [pull, found(listComments(pull).find(isIt))];
}

async function edit(call: Call, resource: string, comment: ForgeComment): Promise<void> {
  requireWriter(call);
  const { body } = await parseInput(call, Body);
  checkBody(call.env.forge, resource, body);
  comment.body = body;
}

export function serveIssueComments(routes: Routes): void {
  routes.get(`${REPOSITORY}/issues/:number/comments`, (call) => {
    const pull = findPull(call);
    const page = selectPage(call, pull.comments);
    return call.json(page.map((comment) => writingJson(call.env.forge, pull, "IC", comment)));
  });

  routes.post(`${REPOSITORY}/issues/:number/comments`, async (call) => {
    const { forge } = call.env;
    const pull = findPull(call);
    const { body } = await parseInput(call, Body);
    checkBody(forge, "IssueComment", body);
    const comment = newComment(forge, requireWriter(call), body);
    pull.comments.push(comment);
    return call.json(writingJson(forge, pull, "IC", comment), 201);
  });

  routes.patch(`${REPOSITORY}/issues/comments/:id`, async (call) => {
    const [pull, comment] = findComment(call, ({ comments }) => comments);
    await edit(call, "IssueComment", comment);
    return call.json(writingJson(call.env.forge, pull, "IC", comment));
  });
}

export function serveReviews(routes: Routes): void {
  routes.get(`${REPOSITORY}/pulls/:number/reviews`, (call) => {
    const pull = findPull(call);
    const page = selectPage(call, pull.reviews);
    return call.json(page.map((review) => reviewJson(call.env.forge, pull, review)));
  });

  routes.post(`${REPOSITORY}/pulls/:number/reviews`, async (call) => {
    const { forge } = call.env;
    const pull = findPull(call);
    const author = requireWriter(call);
    const { event, ...input } = await parseInput(call, Review);
    const commentsSuffice = input.body === "" && input.comments.length > 0;
    if (input.body || (event !== "APPROVE" && !commentsSuffice)) {
      checkBody(forge, "PullRequestReview", input.body ?? "");
    }
    const review = addReview(forge, pull, author, { ...input, state: STATES[event] });
    return call.json(reviewJson(forge, pull, review));
  });

  routes.get(`${REPOSITORY}/pulls/:number/comments`, (call) =>
    call.json(selectPage(call, reviewCommentsJson(call.env.forge, findPull(call)))),
  );

  routes.post(`${REPOSITORY}/pulls/:number/comments`, async (call) => {
    const { forge } = call.env;
    const pull = findPull(call);
    const { commit_id, ...comment } = await parseInput(call, SingleComment);
    addReview(forge, pull, requireWriter(call), {
      commit_id,
      state: "COMMENTED",
      comments: [comment],
    });
    return call.json(reviewCommentsJson(forge, pull).at(-1), 201);
  });

  routes.post(`${REPOSITORY}/pulls/:number/comments/:id/replies`, async (call) => {
    const { forge } = call.env;
    const pull = findPull(call);
    const id = Number(call.req.param("id"));
    const thread = found(pull.threads.find(({ comments }) => comments[0]?.id === id));
    const { body } = await parseInput(call, Body);
    addReply(forge, pull, thread, { author: requireWriter(call), body });
    return call.json(reviewCommentsJson(forge, pull).at(-1), 201);
  });

  routes.get(`${REPOSITORY}/pulls/comments/:id/reactions`, (call) => {
    const [, { reactions }] = findComment(call, listReviewComments);
    const wanted = call.req.query("content");
    const listed = reactions
      .map(({ login, content }) => ({
        user: userJson(login),
        content: THUMBS[content] ?? content.toLowerCase(),
      }))
      .filter(({ content }) => wanted === undefined || content === wanted);
    return call.json(selectPage(call, listed));
  });

  routes.patch(`${REPOSITORY}/pulls/comments/:id`, async (call) => {
    const [pull, comment] = findComment(call, listReviewComments);
    await edit(call, "PullRequestReviewComment", comment);
    return call.json(reviewCommentsJson(call.env.forge, pull).find(({ id }) => id === comment.id));
  });
}
