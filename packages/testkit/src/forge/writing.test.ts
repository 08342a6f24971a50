import { expect, it } from "vitest";
import { numbered, openScene } from "./forge.fixture.ts";

const FINE = { path: "a.txt", line: 5, side: "RIGHT", body: "Look" };
const reviewWith = (...comments) => ({ body: { event: "COMMENT", body: "Review", comments } });
const threadsQuery = (paging, fields) =>
  `{ repository(owner: "acme", name: "shop") { pullRequest(number: 1) {
    reviewThreads${paging} { pageInfo { hasNextPage endCursor } nodes { ${fields} } } } } }`;

it("creates, pages and edits issue comments, up to the length limit", async () => {
  const { forge, pull, call } = await openScene({ limits: { pageSize: 1 } });
  pull.comment("person", "First");
  const post = (body, token) => call("POST issues/1/comments", { body: { body }, token });
  expect((await post("x".repeat(65_537))).status).toBe(422);
  const reader = forge.createToken({ permissions: { "pull-requests": "read" } });
  expect((await post("x", reader)).status).toBe(403);
  const { json } = await post("x".repeat(65_536));
  await call(`PATCH issues/comments/${json.id}`, { body: { body: "Edited" } });
  expect((await call("GET issues/1/comments?per_page=100&page=2")).json).toMatchObject([
    { body: "Edited", user: { login: "github-actions[bot]", type: "Bot" } },
  ]);
});

it.each([
  ["a line outside every hunk", { line: 9 }],
  ["a range across hunks", { start_line: 5, line: 30 }],
  ["a range that runs backwards", { start_line: 6, line: 5 }],
  ["a range of one line", { start_line: 5, line: 5 }],
  ["an unchanged line on the left", { line: 4, side: "LEFT" }],
  ["an unchanged file", { path: "old.txt", line: 1 }],
  ["a long comment", { body: "x".repeat(65_537) }],
  ["a field that only single comments take", { subject_type: "file" }],
])("rejects a whole review for %s", async (_, fault) => {
  const { pull, call } = await openScene();
  const reply = await call("POST pulls/1/reviews", reviewWith(FINE, { ...FINE, ...fault }));
  expect(reply.status).toBe(422);
  for (const error of reply.json.errors ?? []) expect(error).toBeTypeOf("string");
  expect(reply.text).not.toContain(".txt");
  expect([pull.reviews, pull.threads]).toEqual([[], []]);
});

it("rejects a review with no body, or of a commit that a force-push dropped", async () => {
  const { repository, pull, call } = await openScene();
  const fetchStatus = async (body) => (await call("POST pulls/1/reviews", { body })).status;
  const review = { event: "COMMENT", body: "Review", commit_id: pull.headSha };
  expect(await fetchStatus({ ...review, body: undefined })).toBe(422);
  expect(await fetchStatus({ ...review, body: "" })).toBe(422);
  expect(await fetchStatus({ ...review, body: "", comments: [FINE] })).toBe(200);
  expect(await fetchStatus(review)).toBe(200);
  repository.git("commit", "--amend", "--message", "Reworded");
  expect(await fetchStatus(review)).toBe(422);
});

it("moves threads with a push and a rebase, and outdates those whose line changed", async () => {
  const { repository, pull, call } = await openScene();
  const range = { ...FINE, start_line: 29, line: 31 };
  await call("POST pulls/1/reviews", reviewWith(FINE, range, { ...FINE, line: 30, side: "LEFT" }));
  const places = () => pull.threads.map(({ startLine, line }) => [startLine, line]);

  repository.commit("Fix", { "a.txt": numbered(40, { 5: "5\n5.5", 30: "thirty" }) });
  expect(places()).toEqual([
    [null, null],
    [30, 32],
    [null, 30],
  ]);

  repository.git("switch", "--quiet", "main");
  repository.commit("Grow", { "a.txt": numbered(40, { 15: "a\nb\nc" }) });
  repository.git("rebase", "main", "feature");
  expect(places()).toEqual([
    [null, null],
    [32, 34],
    [null, 32],
  ]);
  expect((await call("GET pulls/1/comments")).json[0]).toMatchObject({
    line: null,
    original_line: 5,
  });
});

it("pages threads in GraphQL, with their replies and who reacted", async () => {
  const { pull, call, graphql } = await openScene();
  await call("POST pulls/1/reviews", reviewWith(FINE, { ...FINE, line: 30 }));
  const { id } = pull.threads[1].comments[0];
  await call(`POST pulls/1/comments/${id}/replies`, { body: { body: "Reply" } });
  await call(`PATCH pulls/comments/${id}`, { body: { body: "Edited" } });
  pull.react(id, "lead", "THUMBS_DOWN");
  const fields = `line comments(first: 5) { nodes { body fullDatabaseId author { __typename login }
    reactionGroups { content reactors(first: 5) { nodes { ... on User { login } } } } } }`;
  const page = async (paging) =>
    (await graphql(threadsQuery(paging, fields))).data.repository.pullRequest.reviewThreads;

  const { pageInfo } = await page("(first: 1)");
  const second = await page(`(first: 1, after: "${pageInfo.endCursor}")`);
  expect([pageInfo.hasNextPage, second.pageInfo.hasNextPage]).toEqual([true, false]);
  const { nodes } = second.nodes[0].comments;
  expect(nodes).toMatchObject([
    {
      body: "Edited",
      fullDatabaseId: `${id}`,
      author: { __typename: "Bot", login: "github-actions" },
    },
    { body: "Reply" },
  ]);
  expect(nodes[0].reactionGroups).toContainEqual({
    content: "THUMBS_DOWN",
    reactors: { nodes: [{ login: "lead" }] },
  });
});

it.each([
  ["", "id", /must provide a `first`/],
  ["(first: 101)", "id", /exceeds the limit/],
  ["(first: 1)", "invented", /Cannot query field/],
])("refuses reviewThreads%s { %s }", async (paging, fields, message) => {
  const { graphql } = await openScene();
  expect((await graphql(threadsQuery(paging, fields))).errors[0].message).toMatch(message);
});

it("resolves a thread only with contents: write", async () => {
  const { forge, pull, graphql } = await openScene();
  pull.startThread("person", FINE);
  const mutation = `mutation { resolveReviewThread(input: {
    threadId: "${pull.threads[0].id}", resolutionReason: ADDRESSED }) { thread { isResolved } } }`;
  expect(await graphql(mutation)).toMatchObject({
    data: { resolveReviewThread: null },
    errors: [{ type: "FORBIDDEN" }],
  });
  expect(pull.threads[0].isResolved).toBe(false);
  const token = forge.createToken({ permissions: { contents: "write", "pull-requests": "write" } });
  expect((await graphql(mutation, token)).data.resolveReviewThread.thread.isResolved).toBe(true);
  expect(pull.threads[0].resolutionReason).toBe("ADDRESSED");
  expect(forge.requests.at(-1)).toMatchObject({ kind: "graphql", isWrite: true });
});
