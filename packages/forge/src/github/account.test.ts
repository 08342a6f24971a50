import { expect, it } from "vitest";
import { findingAt, gone, reportOf } from "../plan/review.fixture.ts";
import { openScene } from "./posting.fixture.ts";

const REPORT = reportOf([findingAt(1)]);
const ABSENT = { status: 404, message: "Not Found" };
const REFUSING = {
  raw: '{"errors":[{"type":"FORBIDDEN","message":"No"}]}',
  headers: { "content-type": "application/json" },
};

async function withoutGraphql(login, fault = ABSENT, { user = true } = {}) {
  const scene = await openScene();
  scene.forge.intercept(({ kind, path }) => {
    if (kind === "graphql") return fault;
    return !user && path === "/user" ? ABSENT : undefined;
  });
  const token = scene.forge.createToken({ login, permissions: { "pull-requests": "write" } });
  return { ...scene, token };
}

it.each([
  ["a workflow's token", "github-actions[bot]", undefined, ABSENT],
  ["a workflow's token, refused", "github-actions[bot]", undefined, REFUSING],
  ["a person's token", "maintainer", undefined, { raw: "<html>Sign in</html>" }],
  ["an app's token and a secret", "reviewer[bot]", "a secret", ABSENT],
])("without GraphQL, posts once with %s", async (_, login, secret, fault) => {
  const { pull, post, token } = await withoutGraphql(login, fault);
  pull.comment("visitor", "<!-- revtrace:summary v1 pasted -->");
  await post(REPORT, { token, secret });
  expect(await post(REPORT, { token, secret })).toMatchObject({ outcome: "posted", warnings: [] });
  expect(pull.comments.map(({ author }) => author)).toEqual(["visitor", login]);
  expect(pull.threads).toHaveLength(1);

  const fixed = await post(reportOf([], { earlier: [gone("f1")] }), { token, secret });
  expect(fixed.written).toEqual({ comments: 0, resolved: 0, marked: 1 });
});

it.each([
  ["an app with no secret", "reviewer[bot]", undefined, true],
  ["a person, with no /user either", "maintainer", "a secret", false],
])("neither repeats nor believes the comments of %s", async (_, login, secret, user) => {
  const { post, start, token } = await withoutGraphql(login, ABSENT, { user });
  expect((await post(REPORT, { token, secret })).outcome).toBe("posted");
  await expect(start({ token, secret })).rejects.toThrow("can't tell whether");
});
