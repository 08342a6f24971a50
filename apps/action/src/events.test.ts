import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { BUGGY_CART, CART, openScene, SECRETS } from "./testing/scene.ts";
import { ACTION_FOLDER } from "./testing/step.ts";

async function openPull(options = {}, sceneOptions = {}) {
  const scene = await openScene(sceneOptions);
  scene.push("feature", { "cart.py": BUGGY_CART });
  return { ...scene, pull: scene.forge.openPullRequest({ head: "feature", ...options }) };
}

const pathsOf = (ran) => ran.report().files.map(({ path }) => path);

test.each(["pull_request_target", "workflow_run"])("%s reviews and posts", async (name) => {
  const { pull, step } = await openPull({}, { forge: { enterprise: true } });
  const ran = await step(pull.event(name));
  expect([ran.exitCode, ran.outputs.status, pull.threads.length]).toEqual([1, "success", 1]);
});

test("a draft is skipped unless asked for, and a closed pull request always", async () => {
  const { pull, step, workflow } = await openPull({ draft: true });
  const event = pull.event();
  const draft = await workflow(event);
  expect(draft).toMatchObject({ exitCode: 0, calls: [], summary: expect.stringMatching(/draft/) });
  expect(draft.outputs).toMatchObject({ status: "skipped", passed: "false" });
  expect(pull.comments).toEqual([]);
  expect((await step(event, { inputs: { drafts: "true" } })).outputs.findings).toBe("1");

  pull.edit({ draft: false });
  const ready = await workflow(pull.event("pull_request", { action: "ready_for_review" }));
  expect(ready.outputs.findings).toBe("1");
  pull.edit({ state: "closed" });
  expect((await step(event)).said).toMatch(/is closed/);
});

test.each([{ draft: true }, { state: "closed" }])(
  "a ready pull request's job can't be passed by changing to %o",
  async (change) => {
    const { pull, step } = await openPull();
    const whileReady = pull.event();
    pull.edit(change);
    expect(await step(whileReady)).toMatchObject({
      exitCode: 1,
      calls: [],
      said: expect.stringContaining("can't pass without a review"),
    });
  },
);

test.each(["pull_request", "workflow_run"])(
  "a stale %s spends nothing, and fails",
  async (name) => {
    const { pull, step, push } = await openPull();
    const stale = pull.event(name);
    push("feature", { "cart.py": `${CART}\n` });
    expect(await step(stale)).toMatchObject({
      exitCode: 1,
      calls: [],
      said: expect.stringContaining("has moved to"),
    });
  },
);

test("a head that moves while the change is read can't pass the old commit", async () => {
  const { forge, pull, step, push } = await openPull();
  const event = pull.event();
  let reads = 0;
  forge.intercept(({ path }) => {
    if (path.endsWith("/pulls/1") && ++reads === 2) push("feature", { "cart.py": `${CART}\n` });
  });
  const ran = await step(event);
  expect([ran.exitCode, ran.said]).toEqual([1, expect.stringContaining("has moved to")]);
});

test("the pull request is read once, and then only checked for a move", async () => {
  const { forge, pull, step } = await openPull();
  await step(pull.event(), { inputs: { post: "false" } });
  const reads = forge.requests.filter(({ path }) => path.endsWith("/pulls/1"));
  expect(reads.map(({ headers }) => /diff/.test(headers.accept))).toEqual([false, true, false]);
});

test("a review that can't start takes the last push's pass out of the summary", async () => {
  const { pull, step, push } = await openPull();
  const lenient = { "fail-on": "never" };
  await step(pull.event(), { inputs: lenient });
  expect(pull.comments[0].body).toContain("Revtrace: Passed");

  push("feature", { "more.py": "x = 1\n" });
  await step(pull.event(), { inputs: { ...lenient, "base-url": "not an address" } });
  expect(pull.comments[0].body).toMatch(/Revtrace: Input error.*0 fixed, 1 still open/s);
  await step(pull.event(), { inputs: lenient });
  expect([pull.comments.length, pull.threads.length]).toEqual([1, 1]);
});

describe("workflow_run", () => {
  test("the payload's list of pull requests is not believed", async () => {
    const { forge, pull, push, step } = await openPull({ fork: true, author: "visitor" });
    push("other", { "other.py": "x = 1\n" });
    const other = forge.openPullRequest({ head: "other" });
    const event = pull.event("workflow_run");
    event.payload.workflow_run.pull_requests = [{ number: other.number }];
    await step(event);
    expect([pull.comments.length, other.comments.length]).toEqual([1, 0]);

    event.payload.workflow_run.head_repository.full_name = "visitor/another";
    expect((await step(event)).outputs.status).toBe("skipped");
  });

  test("a branch with two pull requests is not guessed at", async () => {
    const { forge, repository, pull, step } = await openPull();
    repository.git("branch", "stable", "main");
    forge.openPullRequest({ head: "feature", base: "stable" });
    const ran = await step(pull.event("workflow_run"));
    expect([ran.exitCode, ran.said]).toEqual([1, expect.stringContaining("#2, #1")]);
  });
});

describe("push", () => {
  test("before..after goes to the job summary, and nothing is posted", async () => {
    const { forge, push, workflow } = await openScene();
    const before = push("main", { "old.py": "x = 1\n" });
    push("main", { "cart.py": BUGGY_CART });
    push("main", { "new.py": "y = 2\n" });
    const ran = await workflow(forge.pushEvent({ before }));
    expect([pathsOf(ran), ran.exitCode]).toEqual([["cart.py", "new.py"], 1]);
    expect(ran.summary).toContain("A scripted defect");
    expect(forge.requests.filter(({ isWrite }) => isWrite)).toEqual([]);
  });

  test("a new or rewritten branch counts from the default one, and a deleted one is skipped", async () => {
    const { forge, repository, push, step } = await openScene();
    const first = push("topic", { "cart.py": BUGGY_CART });
    push("main", { "elsewhere.py": "x = 1\n" });
    const pushed = (before) => step(forge.pushEvent({ branch: "topic", before }));
    expect(pathsOf(await pushed(null))).toEqual(["cart.py"]);

    repository.git("rebase", "--quiet", "main", "topic");
    const forced = await pushed(first);
    expect([pathsOf(forced), forced.said]).toEqual([["cart.py"], expect.stringMatching(/force/)]);

    repository.git("switch", "--quiet", "main");
    repository.git("branch", "-D", "topic");
    expect(await pushed(first)).toMatchObject({ exitCode: 0, outputs: { status: "skipped" } });
  });
});

test("the workspace's .env and config are not read, and the base's config is", async () => {
  const files = { "revtrace.yaml": "failOn: never\neffort: low\n" };
  const { pull, step, newRunner } = await openPull({}, { files });
  const runner = newRunner();
  writeFileSync(join(runner.workspace, ".env"), "OPENAI_API_KEY=another\nREVTRACE_PROVIDER=none\n");
  writeFileSync(join(runner.workspace, "revtrace.yaml"), "ignore: [cart.py]\n");
  expect(await step(pull.event(), { runner })).toMatchObject({ exitCode: 0, calls: ["combined"] });

  const ran = await step(pull.event(), { runner, inputs: { effort: "medium", "fail-on": "low" } });
  expect([ran.exitCode, ran.outputs.findings]).toEqual([1, "1"]);
});

test("the bundle needs no file but its own, grammars included", async () => {
  const { forge, push, step, newRunner } = await openScene();
  const folder = newRunner().temp;
  for (const name of ["dist", "package.json"]) {
    cpSync(join(ACTION_FOLDER, name), join(folder, name), { recursive: true });
  }
  const before = push("main", { "shop.py": "from cart import total\n" });
  push("main", { "shop.py": "from cart import total\n\nprint(total([1]))\n" });
  const ran = await step(forge.pushEvent({ before }), { folder });
  expect([ran.exitCode, ran.said]).toEqual([0, ""]);
  expect(ran.sent).toContain("return sum(items)");
});

test("a forge that can't be read fails the job, and no secret is in its log", async () => {
  const { forge, pull, step } = await openPull();
  const event = pull.event();
  forge.fail(/pulls/, { rateLimit: "primary" });
  const ran = await step(event, { inputs: { "state-secret": SECRETS.REVTRACE_STATE_SECRET } });
  expect(ran).toMatchObject({ exitCode: 1, outputs: { status: "reviewer_failed" } });
  expect(ran.summary).toContain("rate limit");
  for (const secret of [forge.token, ...Object.values(SECRETS)]) {
    const lines = ran.log.split("\n").filter((line) => line.includes(secret));
    expect(lines).toEqual([`::add-mask::${secret}`]);
  }
});
