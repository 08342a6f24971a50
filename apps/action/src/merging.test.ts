import { claim, lensReply } from "@revtrace/testkit";
import { describe, expect, test } from "vitest";
import { BUG, BUGGY_CART, CART, findsBug, openScene, SECRETS } from "./testing/scene.ts";

const SIGNED = { inputs: { "state-secret": SECRETS.REVTRACE_STATE_SECRET } };
const verdictOf = (ran) => [
  ran.exitCode,
  ran.outputs.findings,
  ran.report().dismissed?.length ?? 0,
];

/** A pull request whose bug has been posted, and one with no bug. */
async function openPulls(script) {
  const scene = await openScene({ script, forge: { collaborators: { lead: "write" } } });
  const { forge, push } = scene;
  const run = (event) => scene.step(event, SIGNED);
  push("buggy", { "cart.py": BUGGY_CART });
  push("clean", { "tax.py": "RATE = 2\n" });
  const [buggy, clean] = ["buggy", "clean"].map((head) => forge.openPullRequest({ head }));
  await run(buggy.event());
  const thumbDown = (pull, login = "lead") =>
    pull.react(pull.threads[0].comments[0].id, login, "THUMBS_DOWN");
  return { ...scene, run, buggy, clean, thumbDown };
}

describe("a merge group", () => {
  test.each(["merge", "squash"])("by %s answers for the entries ahead of it", async (method) => {
    const { forge, run, buggy, clean, thumbDown } = await openPulls();
    buggy.enqueue(method);
    const event = clean.enqueue(method);
    const writes = () => forge.requests.filter(({ isWrite }) => isWrite).length;
    const before = writes();
    thumbDown(buggy, "visitor");
    expect(verdictOf(await run(event))).toEqual([1, "1", 0]);
    thumbDown(buggy);
    expect(verdictOf(await run(event))).toEqual([0, "0", 1]);
    expect(writes()).toBe(before);
  });

  test("reuses the review of each of its pull requests, until one is reworded", async () => {
    const { forge, push, step, newRunner } = await openScene();
    const inputs = { ...SIGNED.inputs, "state-folder": newRunner().temp };
    const pulls = ["tax", "fee"].map((head) => {
      push(head, { [`${head}.py`]: `${head} = 2\n` });
      return forge.openPullRequest({ head });
    });
    for (const pull of pulls) await step(pull.event(), { inputs });
    const [, event] = pulls.map((pull) => pull.enqueue("squash"));
    expect(await step(event, { inputs })).toMatchObject({ exitCode: 0, calls: [] });
    pulls[0].edit({ body: "Other words." });
    expect((await step(event, { inputs })).report().etrace.reused).toBe(1);
  });

  test("knows an entry by its merge commit once its branch is gone", async () => {
    const { repository, run, buggy, clean, thumbDown } = await openPulls();
    thumbDown(buggy);
    const ahead = buggy.enqueue();
    const event = clean.enqueue();
    repository.git("update-ref", "-d", ahead.payload.merge_group.head_ref);
    expect(verdictOf(await run(event))).toEqual([0, "0", 1]);
  });

  test("keeps an open finding that no model repeats, and can't pass without reading it", async () => {
    const script = findsBug();
    let isSilent = false;
    const { forge, repository, run, buggy } = await openPulls({
      logic: (request) => (isSilent ? undefined : script.logic(request)),
    });
    isSilent = true;
    const event = buggy.enqueue("rebase");
    expect(verdictOf(await run(event))).toEqual([1, "1", 0]);

    const { head_sha, head_ref, base_ref } = event.payload.merge_group;
    repository.git("update-ref", "-d", head_ref);
    const unnamed = await run({ ...event, payload: { merge_group: { head_sha, base_ref } } });
    forge.fail(/pulls\/1\/comments/, { status: 500 }, 9);
    for (const ran of [unnamed, await run(event)]) {
      expect([ran.exitCode, ran.said]).toEqual([1, expect.stringContaining("are unknown")]);
    }
  });

  test("takes no dismissal from a second pull request, and no config from the queue", async () => {
    const { forge, push, run, buggy, thumbDown } = await openPulls();
    const second = forge.openPullRequest({ head: "buggy" });
    await run(second.event());
    thumbDown(second);
    push("lenient", { "revtrace.yaml": "failOn: never\n" });
    forge.openPullRequest({ head: "lenient" }).enqueue();
    expect(verdictOf(await run(buggy.enqueue()))).toEqual([1, "1", 0]);
  });

  test("does not stretch a dismissal to a copy of its code", async () => {
    const { forge, push, run, buggy, thumbDown } = await openPulls({
      logic: ({ text }) => {
        const paths = ["cart.py", "copy.py"].filter((path) => text.includes(path));
        const claims = paths.map((path) =>
          claim({ path, line: 2, evidence: BUG, severity: "high" }),
        );
        return lensReply(...claims);
      },
    });
    thumbDown(buggy);
    buggy.enqueue();
    push("copy", { "copy.py": BUGGY_CART });
    const ran = await run(forge.openPullRequest({ head: "copy" }).enqueue());
    expect([ran.exitCode, ran.report().findings]).toMatchObject([1, [{ path: "copy.py" }]]);
  });
});

describe("the push after a merge", () => {
  test.each(["merge", "squash", "rebase"])("by %s keeps the thumbs-down", async (method) => {
    const { forge, repository, run, buggy, clean, thumbDown } = await openPulls();
    const before = repository.git("rev-parse", "main").trim();
    thumbDown(buggy);
    buggy.merge(method);
    clean.merge(method);
    expect(verdictOf(await run(forge.pushEvent({ before })))).toEqual([0, "0", 1]);
  });

  test("takes none from a pull request that was not merged", async () => {
    const { forge, repository, run, buggy, thumbDown } = await openPulls();
    const before = repository.git("rev-parse", "main").trim();
    thumbDown(buggy);
    repository.git("branch", "--force", "main", "buggy");
    expect(verdictOf(await run(forge.pushEvent({ before })))).toEqual([1, "1", 0]);
  });
});

describe("a second pull request from the same commit", () => {
  test("can't pass, whether it is a draft, closed, on an easier base or thumbed down", async () => {
    const { forge, push, run, thumbDown } = await openPulls();
    push("easy", { "revtrace.yaml": "failOn: never\n" });
    const open = (options) => forge.openPullRequest({ head: "buggy", ...options });
    const thumbed = open();
    await run(thumbed.event());
    thumbDown(thumbed);
    const closed = open();
    closed.edit({ state: "closed" });
    for (const second of [open({ draft: true }), closed, open({ base: "easy" }), thumbed]) {
      const ran = await run(second.event());
      expect([ran.exitCode, ran.outputs.passed]).toEqual([1, "false"]);
      expect(ran.said).toMatch(/also the head of [#\d, ]*#1,/);
      expect(ran.summary).toContain("can't pass");
    }
  });

  test("holds the first back only while it could be merged, or can't be ruled out", async () => {
    const { forge, push, step } = await openScene();
    push("feature", { "cart.py": `${CART}RATE = 2\n` });
    const first = forge.openPullRequest({ head: "feature" });
    const second = forge.openPullRequest({ head: "feature", draft: true });
    expect((await step(first.event())).exitCode).toBe(0);
    second.edit({ draft: false });
    expect((await step(first.event())).exitCode).toBe(1);
    second.edit({ state: "closed" });
    expect((await step(first.event())).exitCode).toBe(0);
    forge.fail(/\/pulls$/, { status: 500 }, 9);
    expect((await step(first.event())).exitCode).toBe(1);
  });
});
