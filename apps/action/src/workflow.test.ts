import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { BUGGY_CART, openScene } from "./testing/scene.ts";
import { filled, SHARED } from "./testing/workflow-file.ts";

const { restore, review } = SHARED.jobs;

test("the shared workflow keeps secrets from the cache, and pins every action", () => {
  expect(JSON.stringify(restore)).not.toContain("secrets.");
  expect(restore.permissions).toEqual({ actions: "read" });
  const actions = (steps) => steps.flatMap(({ uses }) => uses ?? []);
  expect(actions(review.steps).join()).not.toContain("cache/restore");
  const unpinned = actions([...restore.steps, ...review.steps]).filter(
    (uses) => !/@[\da-f]{40}$/.test(uses),
  );
  expect(unpinned).toEqual(["./revtrace/apps/action"]);
  const mayFail = actions(review.steps.filter((step) => step["continue-on-error"]));
  expect(mayFail.filter((uses) => !uses.includes("-artifact@"))).toEqual([]);
});

test("it never checks out the change, even where GitHub doesn't name its source", () => {
  const checkOut = (job) =>
    filled(review.steps[0].with, { job, inputs: {}, secrets: {}, github: {} });
  const known = checkOut({ workflow_repository: "tools/revtrace", workflow_sha: "abc" });
  expect(known).toMatchObject({ repository: "tools/revtrace", ref: "abc" });
  // No repository or branch has a space in its name.
  expect([checkOut({}).repository, checkOut({}).ref]).toEqual(
    Array(2).fill(expect.stringContaining(" ")),
  );
});

test("only a ready pull request and its merge group write the required check, at one cost", async () => {
  const { forge, repository, actions, push, workflow } = await openScene();
  const before = repository.git("rev-parse", "main").trim();
  push("feature", { "tax.py": "RATE = 2\n" });
  const pull = forge.openPullRequest({ head: "feature", draft: true, body: "Adds the rate." });
  const run = async (event) => {
    const { exitCode, calls } = await workflow(event);
    return [actions.check, exitCode, calls.length];
  };
  expect(await run(pull.event())).toEqual(["revtrace / draft", 0, 0]);
  pull.edit({ draft: false });
  expect(await run(pull.event())).toEqual(["revtrace / review", 0, 1]);
  expect(await run(pull.enqueue("squash"))).toEqual(["revtrace / review", 0, 0]);
  pull.merge("squash");
  expect(await run(forge.pushEvent({ before }))).toEqual(["revtrace / push", 0, 1]);
  const edited = pull.event("pull_request", { action: "edited" });
  expect(await run(edited)).toEqual(["revtrace / closed", 0, 0]);
});

test("a workflow with its own steps still reviews, posts and reuses", async () => {
  const yaml = readFileSync(join(import.meta.dirname, "testing/standalone-workflow.yml"), "utf8");
  const { forge, actions, push, workflow } = await openScene();
  push("feature", { "cart.py": BUGGY_CART });
  const pull = forge.openPullRequest({ head: "feature" });
  expect((await workflow(pull.event(), {}, yaml)).outputs.findings).toBe("1");
  expect(await workflow(pull.event(), {}, yaml)).toMatchObject({ exitCode: 1, calls: [] });
  expect([actions.check, pull.threads.length]).toEqual(["review", 1]);
});
