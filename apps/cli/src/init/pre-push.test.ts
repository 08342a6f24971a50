import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createTempFolder, createTempRepository } from "@revtrace/testkit";
import { expect, test } from "vitest";

const MANUAL = readFileSync(join(import.meta.dirname, "../../../../docs/other-hosts.md"), "utf8");
const HOOK = /```sh\n(#!\/bin\/sh\n.*?)```/s.exec(MANUAL)[1];
const BUILT_CLI = join(import.meta.dirname, "../../dist/bin.js");

test("the manual's pre-push hook reviews the pushed branch's own commits", () => {
  using repository = createTempRepository({ "a.py": "a = 1\n" });
  using tools = createTempFolder();
  const { git, commit } = repository;
  git("clone", "--quiet", "--bare", ".", join(tools.path, "origin"));
  git("remote", "add", "origin", join(tools.path, "origin"));
  git("fetch", "--quiet");
  const report = join(tools.path, "report.json");
  const command = `"${process.execPath}" "${BUILT_CLI}" --format json --output "${report}" "$@"`;
  writeFileSync(join(tools.path, "revtrace"), `#!/bin/sh\n${command}\n`, { mode: 0o755 });
  mkdirSync(join(repository.path, ".git/hooks"), { recursive: true });
  writeFileSync(join(repository.path, ".git/hooks/pre-push"), HOOK, { mode: 0o755 });

  function push(refspec, provider = "none") {
    rmSync(report, { force: true });
    const PATH = `${tools.path}:${process.env.PATH}`;
    const env = { PATH, HOME: tools.path, REVTRACE_PROVIDER: provider };
    return spawnSync("git", ["push", "origin", refspec], { cwd: repository.path, env }).status;
  }
  const reviewed = (refspec) => [
    push(refspec),
    ...JSON.parse(readFileSync(report, "utf8")).files.map(({ path }) => path),
  ];

  git("switch", "--quiet", "--create", "topic");
  commit("B", { "b.py": "b = 1\n" });
  expect(reviewed("topic")).toEqual([0, "b.py"]);

  commit("C", { "c.py": "c = 1\n" });
  git("switch", "--quiet", "main");
  commit("D", { "d.py": "d = 1\n" });
  repository.write({ "uncommitted.py": "e = 1\n" });
  // A stand-in's review is incomplete, which stops the push.
  expect(push("topic", "mock")).toBe(1);
  expect(reviewed("topic")).toEqual([0, "b.py", "c.py"]);
  expect(reviewed("main")).toEqual([0, "d.py"]);
  git("tag", "v1");
  expect(push("v1", "mock")).toBe(0);

  git("switch", "--quiet", "topic");
  git("merge", "--quiet", "--no-edit", "main");
  expect(reviewed("topic")).toEqual([0, "b.py", "c.py"]);

  git("rebase", "--quiet", "main", "topic");
  expect(reviewed("+topic")).toEqual([0, "b.py", "c.py"]);
  expect(push(":topic", "mock")).toBe(0);
});
