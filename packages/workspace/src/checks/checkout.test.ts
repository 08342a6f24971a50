import { chmodSync, existsSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { createTempFolder, createTempRepository } from "@revtrace/testkit";
import { expect, test } from "vitest";
import { nodeCheck, runChecks } from "./checks.fixture.ts";

const LAST_COMMIT = { base: "HEAD~", head: "HEAD" };

/** Where the check ran, and what `expression` gave there. */
async function look(repository, selection, expression = `fs.readFileSync("a.txt", "utf8")`) {
  using folder = createTempFolder();
  const file = join(folder.path, "seen");
  const script = `fs.writeFileSync(${JSON.stringify(file)}, JSON.stringify([process.cwd(), ${expression}])); say(process.cwd() + "/a.txt")`;
  const [result] = await runChecks(repository, { selection, custom: [nodeCheck(script)] });
  expect(result).toMatchObject({ problem: null, diagnostics: [{ path: "a.txt", title: "a.txt" }] });
  const [cwd, seen] = JSON.parse(readFileSync(file, "utf8"));
  return { inPlace: cwd === repository.path, isLeft: existsSync(cwd), seen };
}

function withTwoCommits(files = {}) {
  const repository = createTempRepository({ "a.txt": "first" });
  repository.commit("Change it", { "a.txt": "committed", ...files });
  return repository;
}

test("runs in place when the working tree is the revision", async () => {
  using repository = withTwoCommits();
  expect(await look(repository, LAST_COMMIT)).toMatchObject({ inPlace: true, seen: "committed" });
  repository.write({ "a.txt": "edited" });
  expect(await look(repository, { base: "HEAD" })).toMatchObject({ inPlace: true, seen: "edited" });
  repository.git("add", "a.txt");
  expect(await look(repository, { staged: true })).toMatchObject({ inPlace: true, seen: "edited" });
});

test("copies a commit or the index, and leaves the user's work as it was", async () => {
  using repository = withTwoCommits();
  repository.write({ "a.txt": "staged" });
  repository.git("add", "a.txt");
  repository.write({ "a.txt": "edited" });
  const state = () => [
    readFileSync(join(repository.path, ".git/index")),
    readFileSync(join(repository.path, "a.txt")),
    repository.git("count-objects"),
    repository.git("worktree", "list"),
    repository.git("for-each-ref"),
  ];
  const before = state();
  const copy = { inPlace: false, isLeft: false };
  expect(await look(repository, LAST_COMMIT)).toEqual({ ...copy, seen: "committed" });
  expect(await look(repository, { staged: true })).toEqual({ ...copy, seen: "staged" });
  expect(state()).toEqual(before);
});

test("keeps untracked files from the checks of a commit", async () => {
  using repository = withTwoCommits();
  repository.write({ "forgotten.txt": "x" });
  expect((await look(repository, LAST_COMMIT, `fs.readdirSync(".")`)).seen).toEqual(["a.txt"]);
});

test("copies from a bare repository, with modes and links", async () => {
  using repository = withTwoCommits({ "run.sh": "" });
  chmodSync(join(repository.path, "run.sh"), 0o755);
  symlinkSync("a.txt", join(repository.path, "link"));
  repository.commit();
  using bare = createTempFolder();
  repository.git("clone", "--quiet", "--bare", ".", bare.path);
  const expression = `[fs.statSync("run.sh").mode & 0o100, fs.readlinkSync("link")]`;
  expect((await look(bare, LAST_COMMIT, expression)).seen).toEqual([0o100, "a.txt"]);
});

test("runs no hook or filter to make the copy", async () => {
  using repository = withTwoCommits({ ".gitattributes": "* filter=mark\n" });
  const mark = `touch '${repository.path}/.git/ran'`;
  repository.write({ "a.txt": "edited", ".git/hooks/post-checkout": `#!/bin/sh\n${mark}\n` });
  chmodSync(join(repository.path, ".git/hooks/post-checkout"), 0o755);
  repository.git("config", "filter.mark.smudge", `${mark}; cat`);
  repository.git("config", "filter.mark.clean", `${mark}; cat`);
  expect((await look(repository, LAST_COMMIT)).seen).toBe("committed");
  expect(existsSync(join(repository.path, ".git/ran"))).toBe(false);
});

test("a copy reaches installed packages, and its own version of the repository's", async () => {
  using repository = withTwoCommits({
    ".gitignore": "node_modules\n.venv\n",
    "packages/own/index.js": `module.exports = "committed"`,
  });
  repository.write({
    "packages/own/index.js": `module.exports = "edited"`,
    "node_modules/installed/index.js": `module.exports = "installed"`,
    "packages/own/.venv/pyvenv.cfg": "venv",
  });
  mkdirSync(join(repository.path, "node_modules/@team"));
  symlinkSync("../../packages/own", join(repository.path, "node_modules/@team/own"));
  const expression = `[require("installed"), require("@team/own"), fs.readFileSync("packages/own/.venv/pyvenv.cfg", "utf8")]`;
  const { seen } = await look(repository, LAST_COMMIT, expression);
  expect(seen).toEqual(["installed", "committed", "venv"]);
  expect(existsSync(join(repository.path, "node_modules/installed/index.js"))).toBe(true);
  expect(existsSync(join(repository.path, "packages/own/.venv/pyvenv.cfg"))).toBe(true);
});

test("is incomplete when the revision lacks a file's content", async () => {
  using repository = createTempRepository({ "a.txt": "first", "old.txt": "old" });
  repository.commit("Change it", { "a.txt": "committed" });
  const object = repository.git("rev-parse", "HEAD:old.txt").trim();
  repository.write({
    "a.txt": "edited",
    [`.git/objects/${object.slice(0, 2)}/${object.slice(2)}`]: null,
  });
  const results = await runChecks(repository, { selection: LAST_COMMIT, custom: [nodeCheck("")] });
  expect(results).toMatchObject([
    { outcome: "incomplete", problem: expect.stringMatching(/could not be checked out.*old.txt/s) },
  ]);
});
