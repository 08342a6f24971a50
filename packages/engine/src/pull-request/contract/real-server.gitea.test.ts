import { afterAll, expect, onTestFinished, test } from "vitest";
import { POSTING_SCOPES, startGitea } from "./gitea.fixture.ts";
import { DEFECTS, openScene } from "./scene.fixture.ts";

const gitea = await startGitea();
afterAll(() => gitea[Symbol.asyncDispose]());

const start = (options = {}) => openScene((repository) => gitea.open(repository, options));
const isReview = ({ method, path }) => method === "POST" && path.endsWith("/reviews");

test("when one comment fails, the others are posted once and no draft is left", async () => {
  await using scene = await start();
  // Gitea itself fails on such a path, after it has stored the comments before it.
  const spoil = (request) => {
    if (!isReview(request)) return;
    const review = JSON.parse(request.body);
    review.comments.sort((a, b) => Number(!a.new_position) - Number(!b.new_position));
    for (const comment of review.comments) if (comment.old_position) comment.path = "a\0b";
    request.body = JSON.stringify(review);
  };
  onTestFinished(gitea.intercept(spoil));
  const { applied } = await scene.review();
  expect(applied).toMatchObject({ outcome: "posted", written: { comments: 1 } });
  expect(applied.warnings).toEqual([expect.stringContaining("steps.txt:2 failed")]);
  expect(await scene.change.threads()).toMatchObject([{ line: 23 }]);
  expect(await scene.readSummary()).toMatch(/no comment of their own.*The till stays open/s);
  const reviews = await gitea.call("bot", `GET ${scene.change.path}/pulls/1/reviews`);
  expect(reviews).toMatchObject([{ state: "COMMENT" }]);
});

test("a killed run's draft is dropped", async () => {
  await using scene = await start();
  const { change, review } = scene;
  const marked = {
    path: "steps.txt",
    new_position: 22,
    body: "<!-- revtrace:finding v1 AA -->\n\nOld.",
  };
  const failing = { path: "a\0b", new_position: 1, body: "" };
  const comments = [marked, failing];
  const killed = gitea.call("bot", `POST ${change.path}/pulls/1/reviews`, {
    event: "COMMENT",
    comments,
  });
  await expect(killed).rejects.toThrow("500");
  expect((await review()).applied).toMatchObject({ written: { comments: 2 }, warnings: [] });
  expect(await change.threads()).toHaveLength(2);
});

test("a fixed thread is resolved where the server has the route", async () => {
  await using scene = await start();
  const asked = [];
  const resolve = ({ method, path }) =>
    path.endsWith("/resolve") && asked.push(`${method} ${path}`) ? { status: 204 } : undefined;
  onTestFinished(gitea.intercept(resolve));
  await scene.review();
  await scene.push({ "steps.txt": "Open the shop.\n" });
  expect((await scene.review()).applied.written).toMatchObject({ resolved: 1, marked: 1 });
  const { id } = (await scene.change.threads()).find(({ side }) => side === "new");
  expect(asked).toEqual([`POST /api/v1${scene.change.path}/pulls/comments/${id}/resolve`]);
});

test("a team's member dismisses only if the token sees that the team may write", async () => {
  await using scene = await start();
  const { change, review } = scene;
  async function addTeam(name, level, members) {
    const units_map = { "repo.code": level, "repo.pulls": level, "repo.issues": level };
    const { id } = await gitea.call("admin", "POST /orgs/acme/teams", { name, units_map });
    await gitea.call("admin", `PUT ${change.path}/teams/${name}`);
    for (const login of members) await gitea.call("admin", `PUT /teams/${id}/members/${login}`);
  }
  await review();
  await addTeam("readers", "read", ["member"]);
  await change.thumbsDown("member", (await change.threads())[0]);
  const env = {
    GITEA_TOKEN: await gitea.createToken("bot", [...POSTING_SCOPES, "read:organization"]),
  };
  const unsure = (await review({ env })).report;
  expect(unsure.findings).toHaveLength(2);
  expect(unsure.warnings).toEqual([expect.stringContaining("whether member can")]);

  await addTeam("developers", "write", ["member", "bot"]);
  expect((await review({ env })).report).toMatchObject({ findings: [{}], warnings: [] });
});

test("in a person's repository, a collaborator dismisses", async () => {
  await using scene = await start({ owner: "member" });
  await scene.review();
  await scene.change.thumbsDown("writer", (await scene.change.threads())[0]);
  expect((await scene.review()).report).toMatchObject({ findings: [{}], warnings: [] });
});

test("a token that can't name its account posts nothing, and is told the scope", async () => {
  await using scene = await start();
  const env = { GITEA_TOKEN: await gitea.createToken("bot", ["write:repository", "write:issue"]) };
  const { report, applied } = await scene.review({ env });
  expect([report.reasons.join(), applied.outcome]).toEqual([
    expect.stringContaining("read:user"),
    "failed",
  ]);
});

test("with a state secret, only signed markers are believed", async () => {
  await using scene = await start();
  const review = (digit: string) =>
    scene.review({ env: { REVTRACE_STATE_SECRET: digit.repeat(64) } });
  await review("a");
  expect((await review("a")).report.warnings).toEqual([]);
  expect((await review("b")).report.warnings).toEqual([expect.stringContaining("not signed")]);
});

test("as Gitea renders them, a model's words make no link, image or mention", async () => {
  await using scene = await start();
  const explanation =
    "Ask @writer of #1, !1 or acme/shop!1, and see [[a.png]] or [[a page]] :tada:";
  scene.model.defects = [{ ...DEFECTS.range, explanation }];
  await scene.review();
  const [{ body }] = await scene.change.threads();
  const Context = scene.change.path.replace("/repos/", "");
  const html = await gitea.call("admin", "POST /markdown", {
    Mode: "comment",
    Context,
    Text: body,
  });
  expect(html).toContain("a.png");
  expect(html).not.toMatch(/<a |<img |emoji|revtrace:/);
});
