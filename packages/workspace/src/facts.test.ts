import { createTempRepository } from "@revtrace/testkit";
import { expect, test } from "vitest";
import { findRepository } from "./index.ts";

test("before the first commit there is a branch, and no history", async () => {
  using made = createTempRepository();
  const repository = await findRepository(made.path);
  expect(await repository.headCommit()).toBeUndefined();
  expect(await repository.firstCommit()).toBeUndefined();
  expect(await repository.commitsUpTo("HEAD", 5)).toEqual([]);
  expect(await repository.branchAt("HEAD")).toBe("refs/heads/main");
  expect(await repository.branches()).toEqual({ local: ["main"], originDefault: undefined });
  expect(repository.emptyTree).toBe(made.git("write-tree").trim());
});

test("lists first parents, each with the authors of what it merges", async () => {
  using made = createTempRepository();
  const first = made.commit("First", { "a.txt": "a\n" });
  made.git("switch", "--create", "bump");
  made.git("commit", "--allow-empty", "--message=Bump", "--author=bumper[bot] <bot@example.com>");
  made.git("switch", "main");
  made.git("merge", "--no-ff", "--message=Merge", "bump");
  const repository = await findRepository(made.path);
  expect(await repository.commitsUpTo("main", 5)).toEqual([
    {
      sha: await repository.headCommit(),
      firstParent: first,
      authors: ["Revtrace", "bumper[bot]"],
    },
    { sha: first, firstParent: undefined, authors: ["Revtrace"] },
  ]);
  expect(await repository.firstCommit()).toBe(first);
});

test("gives the last value of each setting that is asked for", async () => {
  using made = createTempRepository();
  made.git("config", "--add", "revtrace.repository", "old");
  made.git("config", "--add", "revtrace.repository", "two\nlines");
  const repository = await findRepository(made.path);
  expect(await repository.settings(["revtrace.repository", "remote.origin.url"])).toEqual(
    new Map([["revtrace.repository", "two\nlines"]]),
  );
});

test("a branch's unmerged commits include those that it held before a rename and an amend", async () => {
  using made = createTempRepository({ "a.txt": "a\n" });
  made.git("switch", "--create", "topic");
  const former = made.commit("Add", { "b.txt": "b\n" });
  made.git("branch", "--move", "better");
  made.git("commit", "--amend", "--message=Add b");
  const repository = await findRepository(made.path);
  const head = await repository.headCommit();
  const list = (...args) => repository.listUnmergedCommits(...args);
  expect((await list("main", head, "refs/heads/better")).sort()).toEqual([former, head].sort());
  expect(await list("main", head)).toEqual([head]);
  expect(await list(repository.emptyTree, head)).toHaveLength(2);
});
