import { expect, test } from "vitest";
import { EMPTY_TREE } from "../change.ts";
import { readPush } from "./push.ts";
import { createScene, numberedFiles, SHOP, shownText } from "./reading.fixture.ts";

const NONE = "0".repeat(40);
const push = (branch: string, before: string, after: string) => ({
  ...SHOP,
  ref: `refs/heads/${branch}`,
  before,
  after,
});

test("a push is what came after `before`, and a new branch all that it adds", async () => {
  await using scene = await createScene();
  const { client, repository, base } = scene;
  const before = scene.pull.headSha;
  const after = repository.commit("More", { "b.js": "b\n" });

  const pushed = await readPush(client, push("feature", before, after));
  expect(pushed).toMatchObject({ base: before, warnings: [] });
  expect(shownText(pushed.diff)).toBe(repository.git("diff", before, after));
  const created = await readPush(client, push("feature", NONE, after));
  expect(created).toMatchObject({ base, warnings: [] });
  expect(shownText(created.diff)).toBe(repository.git("diff", base, after));
  expect(shownText((await readPush(client, push("other", NONE, base))).diff)).toBe("");
});

test("a rebased branch leaves out the default branch's own commits", async () => {
  await using scene = await createScene();
  const { client, repository } = scene;
  const old = scene.pull.headSha;
  repository.git("switch", "main");
  const tip = repository.commit("Move on", { "b.js": "b\n" });
  repository.git("rebase", "main", "feature");
  // GitHub may no longer have the old head.
  for (const before of [old, "1".repeat(40)]) {
    expect(await readPush(client, push("feature", before, scene.pull.headSha))).toMatchObject({
      base: tip,
      diff: { files: [{ path: "a.js" }] },
      warnings: [expect.stringContaining("force push")],
    });
  }
});

test("the default branch is never compared with itself", async () => {
  await using scene = await createScene();
  const { client, repository, base } = scene;
  repository.git("switch", "main");
  const after = repository.commit("Rewrite", { "b.js": "b\n" });
  expect(await readPush(client, push("main", scene.pull.headSha, after))).toMatchObject({
    base,
    diff: { files: [{ path: "b.js" }] },
  });
  expect(await readPush(client, push("main", NONE, after))).toMatchObject({
    base: EMPTY_TREE,
    diff: { complete: false },
  });
});

test("a comparison that reaches GitHub's 300 files is not taken for whole", async () => {
  await using scene = await createScene(undefined, numberedFiles(301, "new"));
  const { diff } = await readPush(scene.client, push("feature", scene.base, scene.pull.headSha));
  expect([diff.files.length, diff.complete]).toEqual([300, false]);
});

test("a deleted branch, and anything but a commit id, are refused", async () => {
  await using scene = await createScene();
  const read = (after: string) => readPush(scene.client, push("feature", scene.base, after));
  await expect(read(NONE)).rejects.toThrow("deleted refs/heads/feature");
  await expect(read("--all")).rejects.toThrow("not a push");
});
