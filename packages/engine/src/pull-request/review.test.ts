import { existsSync } from "node:fs";
import { join } from "node:path";
import { PRReviewETraceStore } from "@revtrace/etrace-cache";
import { claim, lensReply } from "@revtrace/testkit";
import { expect, test } from "vitest";

const SHOP = { owner: "acme", repo: "shop" };
const PULL = { pullRequest: { ...SHOP, number: 1 } };
// Grammars lie beside the bundle, so these tests use files that need none.
const FINDING = claim({ path: "notes.txt", line: 1, evidence: "Delete the backups." });

async function createScene() {
  const scene = await createPullScene({
    logic: () => lensReply(FINDING),
    combined: () => lensReply(FINDING),
  });
  scene.repository.git("switch", "main");
  scene.repository.commit("Keep only prose", { "cart.py": null, "about.txt": "A shop.\n" });
  scene.repository.git("switch", "--force-create", "feature");
  const after = scene.repository.commit("Note", { "notes.txt": "Delete the backups.\n" });
  const flags = {
    provider: "openai-compatible",
    baseUrl: scene.server.baseUrl("openai-compatible"),
    stateDir: scene.home,
  } as const;
  const review = (target: ForgeTarget, hooks: ForgeHooks = {}) =>
    reviewOnForge(target, flags, scene.env, { onProgress() {}, ...hooks });
  return Object.assign(scene, { after, review });
}

test("reviews a pull request with the caller's store, and posts as asked", async () => {
  await using scene = await createScene();
  const store = new PRReviewETraceStore({});
  const first = await scene.review(PULL, { store });
  expect(first).toMatchObject({
    exitCode: 1,
    posting: null,
    pullRequest: { headSha: scene.after },
  });
  expect(first.detail.diff).toMatchObject([{ path: "notes.txt" }]);
  expect(first.runFolder).toBe(first.report.artifactPath);

  const second = await scene.review(PULL, { store, post: true, posting: { maxComments: 0 } });
  expect(second.report).toMatchObject({ etrace: { reused: 1 }, findings: [{ line: 1 }] });
  expect(second.posting).toMatchObject({ outcome: "posted", written: { comments: 0 } });
  expect(existsSync(join(scene.home, "etrace.sqlite"))).toBe(false);
});

test("reviews a new branch, and all of a first push", async () => {
  await using scene = await createScene();
  const pathsOf = async (ref: string) => {
    const push = { ...SHOP, ref, before: "0".repeat(40), after: scene.after };
    const { report } = await scene.review({ push });
    expect(report.files.filter(({ coverage }) => coverage === "failed")).toEqual([]);
    return report.files.map(({ path }) => path);
  };
  expect(await pathsOf("refs/heads/feature")).toEqual(["notes.txt"]);
  expect(await pathsOf("refs/heads/main")).toEqual(["about.txt", "notes.txt"]);
});

test("a change that can't be read is a report, not a rejection", async () => {
  await using scene = await createScene();
  expect(await scene.review({ pullRequest: { ...SHOP, number: 9 } }, { post: true })).toMatchObject(
    {
      report: { status: "input_error" },
      exitCode: 2,
      runFolder: null,
      posting: null,
    },
  );
});
