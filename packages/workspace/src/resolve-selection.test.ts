import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { InputError, parseDiff } from "@revtrace/core";
import { createTempFolder, createTempRepository } from "@revtrace/testkit";
import { afterEach, expect, it, vi } from "vitest";
import { findRepository, Revisions } from "./index.ts";

afterEach(() => vi.unstubAllEnvs());

async function read(folder, selection = {}) {
  const change = await (await findRepository(folder)).readChange(selection);
  return { ...change, paths: parseDiff(change.diff).files.map((file) => file.path) };
}

/** On `feature`, which `main` has moved on from, with work in every state. */
function branched() {
  const repository = createTempRepository({ "src/edited": "1\n", ".gitignore": "ignored\n" });
  repository.git("branch", "feature");
  repository.commit("Move on", { later: "later\n" });
  repository.git("switch", "-q", "feature");
  repository.commit("Work", { committed: "committed\n" });
  repository.write({ staged: "staged\n", "src/edited": "2\n", untracked: "u\n", ignored: "i\n" });
  repository.git("add", "staged");
  return repository;
}

it.each([
  [{}, "the working tree against main", ["committed", "src/edited", "staged", "untracked"]],
  [{ base: "HEAD" }, "the working tree against HEAD", ["src/edited", "staged", "untracked"]],
  [{ staged: true }, "the staged changes against HEAD", ["staged"]],
  [{ staged: true, base: "main" }, "the staged changes against main", ["committed", "staged"]],
  [{ head: "feature" }, "feature against main", ["committed"]],
  [{ base: "feature", head: "main" }, "main against feature", ["later"]],
])("reads %o from a subfolder", async (selection, label, paths) => {
  using repository = branched();
  const change = await read(join(repository.path, "src"), selection);
  const untrackedFiles = paths.includes("untracked") ? 1 : 0;
  expect(change).toMatchObject({ label, paths, untrackedFiles, warnings: [] });
  expect(Revisions.parse(JSON.parse(JSON.stringify(change.revisions)))).toEqual(change.revisions);
});

it.each([
  [{ base: "mian" }, /"mian" is not a commit.*git fetch/],
  [{ head: "--output=x" }, /"--output=x" is not a commit/],
  [{ base: "^main" }, /is not a commit/],
  [{ base: "" }, /is not a commit/],
  [{ base: "HEAD:src" }, /is not a commit/],
  [{ base: "HEAD@{99}" }, /is not a commit/],
  [{ base: "main..feature" }, /two ends of a range/],
  [{ head: "main", staged: true }, /Pass one of them/],
])("refuses %o", async (selection, message) => {
  using repository = branched();
  const reading = read(repository.path, selection);
  await expect(reading).rejects.toThrow(message);
  await expect(reading).rejects.toBeInstanceOf(InputError);
});

it("warns when the base already holds the head", async () => {
  using repository = branched();
  const change = await read(repository.path, { base: "main", head: "main" });
  expect(change).toMatchObject({ diff: "", warnings: [expect.stringContaining("`base` main~1")] });
});

it("refuses an empty change only against a base that it guessed", async () => {
  using repository = createTempRepository({ a: "a\n" });
  for (const selection of [{}, { head: "main" }]) {
    await expect(read(repository.path, selection)).rejects.toThrow(/empty against main.*`base`/);
  }
  for (const selection of [{ base: "main" }, { staged: true }]) {
    expect((await read(repository.path, selection)).diff).toBe("");
  }
});

it.each([[[]], [["--depth=1"]]])(
  "never takes a branch's own copy for its base: %o",
  async (flags) => {
    using repository = branched();
    using folder = createTempFolder();
    const inClone = (...args) => repository.git("-C", folder.path, ...args);
    repository.git("clone", ...flags, `file://${repository.path}`, folder.path);
    writeFileSync(join(folder.path, "edit"), "not committed\n");
    const refusal = /origin\/feature, is its own copy.*`base`/;
    await expect(read(folder.path)).rejects.toThrow(refusal);
    await expect(read(folder.path, { head: "feature" })).rejects.toThrow(refusal);
    inClone("switch", "--detach");
    await expect(read(folder.path)).rejects.toThrow(refusal);
    expect((await read(folder.path, { base: "origin/feature" })).paths).toEqual(["edit"]);
    inClone("switch", "-c", "topic");
    expect((await read(folder.path)).paths).toEqual(["edit"]);
  },
);

it("reads unpushed commits on the default branch, whatever its name", async () => {
  using repository = createTempRepository({ a: "a\n" });
  repository.git("branch", "-m", "stable");
  repository.write({ b: "b\n" });
  expect((await read(repository.path)).label).toBe("the working tree against stable");
  repository.git("update-ref", "refs/remotes/origin/stable", "HEAD");
  await expect(read(repository.path)).rejects.toThrow(/which branch is the default.*`base`/);
  repository.git("symbolic-ref", "refs/remotes/origin/HEAD", "refs/remotes/origin/stable");
  repository.commit("Unpushed", { b: "b\n" });
  const expected = { label: "the working tree against origin/stable", paths: ["b"] };
  expect(await read(repository.path)).toMatchObject(expected);
});

it("reads a detached, linked worktree and a bare clone", async () => {
  using repository = branched();
  using folder = createTempFolder();
  const [linked, bare] = [join(folder.path, "linked"), join(folder.path, "bare.git")];
  repository.git("worktree", "add", "--detach", linked);
  repository.git("clone", "--bare", ".", bare);
  const commonDir = join(repository.path, ".git");
  expect(await findRepository(linked)).toMatchObject({ root: linked, commonDir });
  expect((await read(linked)).paths).toEqual(["committed"]);
  expect((await read(bare, { base: "main", head: "feature" })).paths).toEqual(["committed"]);
  await expect(read(bare)).rejects.toThrow(/no working tree. Pass `base` and `head`/);
});

it.each(["sha1", "sha256"])("reads a %s repository with no commits", async (format) => {
  using parent = createTempRepository();
  parent.git("init", `--object-format=${format}`, "new");
  parent.write({ "new/a": "a\n", "new/b": "b\n" });
  parent.git("-C", "new", "add", "a");
  const folder = join(parent.path, "new");
  expect((await read(folder)).paths).toEqual(["a", "b"]);
  expect((await read(folder, { staged: true })).paths).toEqual(["a"]);
});

it("gives the cure for shallow and partial clones", async () => {
  using repository = branched();
  using folder = createTempFolder();
  repository.git("config", "uploadpack.allowFilter", "true");
  const clone = (name, ...flags) => {
    repository.git("clone", ...flags, `file://${repository.path}`, join(folder.path, name));
    return join(folder.path, name);
  };
  const shallow = clone("shallow", "--depth=1", "--no-single-branch");
  await expect(read(shallow, { base: "origin/main" })).rejects.toThrow(/no merge base.*unshallow/);
  await expect(read(shallow, { base: "HEAD~1" })).rejects.toThrow(/fetch-depth: 0/);
  const partial = clone("partial", "--filter=blob:none");
  await expect(read(partial, { head: "origin/main" })).rejects.toThrow(/partial clone/);
});

it("leaves the base's own work out of an unresolved merge", async () => {
  using repository = createTempRepository({ both: "0\n" });
  repository.git("branch", "feature");
  repository.commit("Theirs", { both: "1\n", theirs: "t\n" });
  repository.git("switch", "-q", "feature");
  repository.commit("Ours", { both: "2\n" });
  expect(() => repository.git("merge", "main")).toThrow();
  const change = await read(repository.path);
  expect(change).toMatchObject({ paths: ["both"], warnings: [expect.stringContaining("merge")] });
  expect(change.diff).toContain("+<<<<<<<");
  await expect(read(repository.path, { staged: true })).rejects.toThrow(/both has an unresolved/);
});

it("warns of a nested repository", async () => {
  using repository = createTempRepository({ a: "a\n" });
  repository.git("init", "nested");
  repository.write({ "nested/x": "x\n" });
  const warnings = [expect.stringContaining("nested/ is a repository of its own")];
  const change = await read(repository.path, { base: "main" });
  expect(change).toMatchObject({ paths: [], untrackedFiles: 0, warnings });
});

it.each(["--assume-unchanged", "--skip-worktree"])("warns of edits behind %s", async (mark) => {
  using repository = createTempRepository({ edited: "a\n", same: "b\n", seen: "c\n" });
  repository.git("update-index", mark, "edited", "same");
  repository.write({ same: "b\n", seen: "changed\n" });
  expect(await read(repository.path)).toMatchObject({ paths: ["seen"], warnings: [] });

  repository.write({ edited: "changed\n" });
  const marks = repository.git("ls-files", "-v");
  const warnings = [expect.stringContaining("edits to edited were left out")];
  expect(await read(repository.path)).toMatchObject({ paths: ["seen"], warnings });
  expect(repository.git("ls-files", "-v")).toBe(marks);
});

it("names a damaged index as the cause", async () => {
  using repository = createTempRepository({ a: "a\n" });
  repository.write({ ".git/index": "junk\n" });
  await expect(read(repository.path)).rejects.toThrow(/git failed: .*index file/);
});

it("finds no repository outside one, or without git", async () => {
  using folder = createTempFolder();
  using repository = createTempRepository();
  expect(await findRepository(folder.path)).toBeUndefined();
  vi.stubEnv("PATH", folder.path);
  expect(await findRepository(repository.path)).toBeUndefined();
});
