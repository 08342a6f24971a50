import { spawnSync } from "node:child_process";
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { createTempFolder, createTempRepository } from "@revtrace/testkit";
import { expect, test } from "vitest";
import { runCli, startCli } from "../testing/cli.ts";

/** Notes the files that it is asked to review, and fails if one is named bad. */
const STAND_IN = `#!/bin/sh
if [ "$1" = --diff ]; then sed -n 's|^+++ b/||p'; else git diff --name-only "$2...$4" --; fi >"$HOME/last"
cat "$HOME/last" >>"$HOME/reviewed"
! grep -q bad "$HOME/last"
`;

function createScene() {
  const repository = createTempRepository({ "a.py": "a = 1\n" });
  const home = createTempFolder();
  const [origin, log] = [join(home.path, "origin"), join(home.path, "reviewed")];
  repository.git("clone", "--quiet", "--bare", ".", origin);
  repository.git("remote", "add", "origin", origin);
  repository.git("fetch", "--quiet");
  writeFileSync(join(home.path, "revtrace"), STAND_IN, { mode: 0o755 });
  const env = { PATH: `${home.path}:${process.env.PATH}`, HOME: home.path };
  return {
    ...repository,
    home: home.path,
    install: (cwd = repository.path) => runCli(["init", "--hook"], { cwd, env }),
    /** Git's exit code, then the files that were reviewed. */
    push(args, cwd = repository.path) {
      writeFileSync(log, "");
      const { status } = spawnSync("git", ["push", ...[args].flat()], { cwd, env });
      return [status, ...readFileSync(log, "utf8").split("\n").filter(Boolean)];
    },
    [Symbol.dispose]() {
      repository.remove();
      home[Symbol.dispose]();
    },
  };
}

test("it reviews what is pushed, whatever is checked out, and writes nothing else", async () => {
  using scene = createScene();
  const { git, commit } = scene;
  const push = (...refs) => scene.push(["origin", ...refs]);
  expect((await scene.install()).stdout).toContain("Wrote .git/hooks/pre-push.");
  expect(git("status", "--porcelain")).toBe("");

  git("switch", "--quiet", "--create", "topic");
  commit("B", { "b.py": "b = 1\n" });
  expect(push("topic")).toEqual([0, "b.py"]);
  commit("C", { "c.py": "c = 1\n" });
  git("switch", "--quiet", "--create", "wrong", "main");
  commit("Bad", { "bad.py": "x = 1\n" });
  git("tag", "--annotate", "--message", "Bad", "v0");
  git("switch", "--quiet", "main");
  commit("D", { "d.py": "d = 1\n" });
  expect(push("topic")).toEqual([0, "b.py", "c.py"]);
  expect(push("main", "wrong")).toEqual([1, "d.py", "bad.py"]);
  expect(push("v0")).toEqual([1, "bad.py"]);
  expect(push("wrong@{0 seconds ago}:refs/heads/other")).toEqual([1, "bad.py"]);
  expect(push("main")).toEqual([0, "d.py"]);

  git("tag", "v1");
  git("tag", "blob", "main:a.py");
  git("notes", "add", "--message", "A note");
  expect(push("v1", "blob", "refs/notes/commits", ":topic")).toEqual([0]);
});

test("with no default branch to go by, it reviews all that the remote lacks", async () => {
  using scene = createScene();
  await scene.install();
  scene.git("remote", "remove", "origin");
  const empty = join(scene.home, "empty");
  scene.git("init", "--quiet", "--bare", empty);
  scene.commit("B", { "b.py": "b = 1\n" });
  expect(scene.push([empty, "main"])).toEqual([0, "a.py", "b.py"]);
  scene.commit("Bad", { "bad.py": "x = 1\n" });
  expect(scene.push([empty, "main"])).toEqual([1, "bad.py"]);
  expect(scene.push([empty, "main:copy"])).toEqual([1, "a.py", "b.py", "bad.py"]);
});

test("off the PATH, the hook runs the program that installed it", async () => {
  using scene = createScene();
  rmSync(join(scene.home, "revtrace"));
  await startCli(["init", "--hook"], { cwd: scene.path }).result;
  scene.write({
    ".env": "REVTRACE_PROVIDER=none\nREVTRACE_FAIL_ON=low\n",
    ".git/info/exclude": ".env",
  });
  scene.commit("B", { "b.py": "b = 1\n" });
  expect(scene.push(["origin", "main"])).toEqual([0]);
  scene.commit("C", { "c.py": "def total(request):\n    return eval(request.body)\n" });
  expect(scene.push(["origin", "main"])).toEqual([1]);

  scene.git("switch", "--quiet", "--orphan", "pages");
  scene.commit("D", { "d.py": "def total(request):\n    return eval(request.body)\n" });
  expect(scene.push(["origin", "pages"])).toEqual([1]);
  scene.write({ "revtrace.yaml": "ignore: [d.py]\n" });
  expect(scene.push(["origin", "pages"])).toEqual([0]);
});

test.each([undefined, "my hooks"])("from a worktree, it finds git's hooks in %s", async (path) => {
  using scene = createScene();
  scene.commit("Bad", { "bad.py": "x = 1\n" });
  const worktree = join(scene.home, "worktree");
  scene.git("worktree", "add", "--quiet", "-b", "topic", worktree);
  if (path) scene.git("config", "core.hooksPath", path);
  mkdirSync(join(worktree, "src"));
  await scene.install(join(worktree, "src"));
  expect(scene.push(["origin", "topic"], worktree)).toEqual([1, "bad.py"]);
});

test("it keeps another hook, and its advice lets both read the pushed refs", async () => {
  using scene = createScene();
  const hook = join(scene.path, ".git/hooks/pre-push");
  const own = 'cut -d " " -f 1 >>"$HOME/reviewed"\n';
  scene.write({ ".git/hooks/pre-push": own });
  const { stdout } = await scene.install();
  expect(readFileSync(hook, "utf8")).toBe(own);

  rmSync(hook);
  writeFileSync(hook, `#!/bin/sh\n${stdout.split("\n\n")[1]}${own}`, { mode: 0o755 });
  scene.commit("B", { "b.py": "b = 1\n" });
  expect(scene.push(["origin", "main"])).toEqual([0, "b.py", "refs/heads/main"]);
  expect(scene.push(["origin", "main"])).toEqual([0]);
  scene.commit("Bad", { "bad.py": "x = 1\n" });
  expect(scene.push(["origin", "main"])).toEqual([1, "bad.py"]);
  expect((await scene.install()).stdout).toContain("It runs Revtrace already.");
});

test("it writes neither through a link nor where every repository would run it", async () => {
  using scene = createScene();
  const outside = join(scene.home, "hooks");
  mkdirSync(outside);
  writeFileSync(join(scene.home, ".gitconfig"), `[core]\nhooksPath = ${outside}\n`);
  expect((await scene.install()).stderr).toContain("every repository");

  symlinkSync(outside, join(scene.path, ".githooks"));
  scene.git("config", "core.hooksPath", ".githooks");
  expect((await scene.install()).stderr).toContain("is a symlink");
  expect(readdirSync(outside)).toEqual([]);

  scene.git("config", "core.hooksPath", outside);
  await scene.install();
  expect(existsSync(join(outside, "pre-push"))).toBe(true);
});
