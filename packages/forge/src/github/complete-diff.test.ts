import { chmodSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { parseDiff } from "@revtrace/core";
import type { ForgeOptions } from "@revtrace/testkit";
import { expect, test } from "vitest";
import { completeFromGit, completeFromTrees } from "../diff/complete-diff.ts";
import { readContents, readTree } from "../rest/contents.ts";
import { toForgeFile } from "./diff.ts";
import { readPullRequest } from "./pull-request.ts";
import { createScene, numberedFiles, PULL, SHOP } from "./reading.fixture.ts";

type Scene = Awaited<ReturnType<typeof createScene>>;

const lines = (count: number, word: string) =>
  Array.from({ length: count }, (_, at) => `${word} ${at}\n`).join("");
const PICTURE = Uint8Array.of(137, 80, 78, 71, 0, 1, 2);
const ODD_NAME = 'a "b"\ndiff --git é #?%20.js';

async function read(scene: Scene, limits: ForgeOptions["limits"]) {
  Object.assign(scene.forge.limits, limits);
  const { diff } = await readPullRequest(scene.client, PULL);
  const trees = {
    base: await readTree(scene.client, SHOP, scene.base),
    head: await readTree(scene.client, SHOP, scene.pull.headSha),
  };
  return { diff, trees, git: scene.repository.git("diff", "main", "feature") };
}

test.each([{}, { diffFiles: 1 }])(
  "every kind of change comes out as in git's diff (%o)",
  async (limits) => {
    await using scene = await createScene(
      {
        "edited.js": "one\r\ntwo",
        "gone.js": "gone\n",
        "moved.js": lines(9, "moved"),
        "reworked.js": lines(9, "reworked"),
        "run.sh": "true\n",
        "was-empty": "",
      },
      {
        "edited.js": "one\r\n-- three",
        "gone.js": null,
        "moved.js": null,
        "new home/moved.js": lines(9, "moved"),
        "reworked.js": null,
        "reworked.ts": lines(10, "reworked"),
        "logo.png": PICTURE,
        [ODD_NAME]: "odd\n",
      },
    );
    chmodSync(join(scene.repository.path, "run.sh"), 0o755);
    symlinkSync("run.sh", join(scene.repository.path, "link"));
    scene.repository.commit("More", { "was-empty": null });
    const { diff, trees, git } = await read(scene, limits);

    const fromTrees = completeFromTrees(diff, trees);
    expect(fromTrees.unread).toEqual([]);
    expect(parseDiff(fromTrees.diff)).toEqual(parseDiff(git));
    expect(completeFromGit(diff, git).diff).toBe(git);
  },
);

test.each([{ patchLines: 5 }, { patchLines: 5, countedLines: 5 }])(
  "a file with no patch comes from git, or is unread (%o)",
  async (limits) => {
    await using scene = await createScene(
      { "a.js": "one\n", "old.js": lines(90, "old") },
      { "a.js": "two\n", "big.js": lines(20, "big"), "old.js": null, "new.js": lines(110, "old") },
    );
    const { diff, trees, git } = await read(scene, { diffLines: 5, ...limits });
    expect(completeFromGit(diff, git)).toEqual({ diff: git, unread: [] });

    const without = completeFromTrees(diff, trees);
    expect(parseDiff(without.diff).files).toMatchObject([{ path: "a.js" }]);
    expect(without.unread).toMatchObject([
      { path: "big.js" },
      { path: "new.js", previousPath: "old.js" },
    ]);
  },
);

test("without git, the files past the list's end are named as unread", async () => {
  const changes = { ...numberedFiles(4, "new"), "z.js": null };
  await using scene = await createScene({ "same.js": "same\n", "z.js": "z\n" }, changes);
  const { diff, trees } = await read(scene, { diffFiles: 1, listedFiles: 2 });
  const { unread } = completeFromTrees(diff, trees);
  expect(unread.map(({ path }) => path)).toEqual(["f2.js", "f3.js", "z.js"]);

  const unlisted = await read(scene, { treeEntries: 1 });
  expect(() => completeFromTrees(diff, unlisted.trees)).toThrow("Run revtrace in a clone");
});

test("source code that GitHub calls binary is not skipped", async () => {
  await using scene = await createScene(undefined, { deploy: "rm -r build\n\0\n" });
  const { diff, trees } = await read(scene, {});
  expect(completeFromTrees(diff, trees)).toMatchObject({ diff: "", unread: [{ path: "deploy" }] });
});

test("GitHub's hunks stand where git's differ, and git's renames where GitHub's do", async () => {
  await using scene = await createScene(
    { "a.js": lines(20, "a"), "old.js": lines(9, "old") },
    { "a.js": lines(21, "a"), "old.js": null, "new.js": lines(10, "old") },
  );
  const { diff } = await read(scene, { diffFiles: 1 });
  const git = scene.repository.git("diff", "--unified=9", "--no-renames", "main", "feature");
  expect(parseDiff(completeFromGit(diff, git).diff).files).toMatchObject([
    { path: "a.js", hunks: [{ oldStart: 18 }] },
    { path: "new.js", change: "added", additions: 10 },
    { path: "old.js", change: "deleted", deletions: 9 },
  ]);
});

test.each([{}, { diffFiles: 1 }])(
  "the diff of a head that came and went does not pass for this one's (%o)",
  async (limits) => {
    const before = { "a.js": "one\n", "b.js": "one\n", "c.js": "one\n" };
    await using scene = await createScene(before, { "a.js": "harmless\n", "b.js": null });
    const { diff: stale } = await read(scene, limits);
    scene.repository.commit("Swap", { "a.js": "harm\n", "b.js": "harm\n", "c.js": "harm\n" });
    const { trees, git } = await read(scene, limits);

    expect(completeFromGit(stale, git).diff).toBe(git);
    const unread = Object.keys(before).map((path) => ({ path }));
    expect(completeFromTrees(stale, trees)).toMatchObject({ diff: "", unread });
  },
);

test("a patch with fewer lines than its counts is not used", () => {
  const listed = { filename: "a", status: "added", additions: 2, deletions: 0 } as const;
  expect(toForgeFile({ ...listed, patch: "@@ -0,0 +1,2 @@\n+one" }).hunks).toBe("");
});

test("contents are a revision's exact bytes", async () => {
  await using scene = await createScene(
    { "a.json": '{ "a": 1 }\n', large: "a".repeat(2 ** 20 + 1) },
    { "a.json": "{}", [`x/${ODD_NAME}`]: PICTURE },
  );
  const { client, base, pull } = scene;
  expect(String(await readContents(client, SHOP, base, "a.json"))).toBe('{ "a": 1 }\n');
  expect(await readContents(client, SHOP, pull.headSha, `x/${ODD_NAME}`)).toEqual(
    Buffer.from(PICTURE),
  );
  expect(await readContents(client, SHOP, base, "large")).toHaveLength(2 ** 20 + 1);
  for (const path of ["missing", "..", "../pulls/1", "", "x"]) {
    expect(await readContents(client, SHOP, base, path)).toBeNull();
  }
});
