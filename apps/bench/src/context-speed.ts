/**
 * How long related code takes to gather, each time in a new process: with nothing kept, after a
 * push that edits one of the files, and once more. See docs/figures.md.
 *
 * Usage: context-speed.ts [<clone> <commit>...]
 */

import { execFileSync } from "node:child_process";
import { rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { createContextSource } from "@revtrace/analyzers";
import { parseDiff } from "@revtrace/core";
import { createTempFolder } from "@revtrace/testkit";
import { estimateTokenCount } from "tokenx";
import { git, openWorkspace, readDiff } from "./histories.ts";
import { buildSides, commit, commitSides } from "./scale/changes.ts";

const RUNS = 3;
const TOKENS_FOR_A_FILE = 1500;

const [first, ...rest] = process.argv.slice(2);
if (first === "--once") console.log(await gatherOnce(rest));
else if (first) console.table(rest.map((head) => measure(first, `${head}^`, head)));
else {
  using folder = createTempFolder();
  const shape = { kind: "edits", files: 10, lines: 300, others: 2990 } as const;
  commitSides(folder.path, buildSides(shape));
  console.table([measure(folder.path, "base", "head")]);
}

function measure(clone: string, from: string, to: string): Record<string, string | number> {
  using folder = createTempFolder();
  const [repository, cacheFile] = [join(folder.path, "clone"), join(folder.path, "parsed.sqlite")];
  git(clone, "clone", "--quiet", "--bare", "--shared", ".", repository);
  const [base = "", head = ""] = git(clone, "rev-parse", from, to).split("\n");
  const { files } = parseDiff(readDiff({ repository, base, head }));
  const path = files.find(
    (it) => it.additions > 0 && /\.(?:[jt]sx?|py|go|rs)$/.test(it.path),
  )?.path;
  if (!path) throw new Error(`${to} edits no JavaScript, TypeScript, Python, Go or Rust file.`);
  const text = `${git(repository, "show", `${head}:${path}`)}\npushedLater();\n`;
  commit(repository, "pushed-later", `from ${head}\n`, [{ path, text }]);
  const later = git(repository, "rev-parse", "pushed-later").trim();

  const time = (revision: string): number => {
    const args = [import.meta.filename, "--once", repository, base, revision, cacheFile];
    return Number(execFileSync(process.execPath, [...process.execArgv, ...args]));
  };
  const runs = Array.from({ length: RUNS }, () => {
    rmSync(cacheFile, { force: true });
    return [time(head), time(later), time(later)];
  });
  const median = (step: number): number =>
    runs.map((run) => run[step] ?? 0).sort((a, b) => a - b)[RUNS >> 1] ?? 0;
  return {
    change: to,
    files: `${files.length} of ${git(repository, "ls-tree", "-r", head).split("\n").length - 1}`,
    "first, ms": median(0),
    "later push, ms": median(1),
    "unchanged, ms": median(2),
    "kept, MB": (statSync(cacheFile).size / 1e6).toFixed(1),
  };
}

async function gatherOnce([
  repository = "",
  base = "",
  head = "",
  cacheFile,
]: string[]): Promise<string> {
  const { files } = parseDiff(readDiff({ repository, base, head }));
  const workspace = await openWorkspace({ repository, base, head });
  // A review has listed both revisions by now, to read the change.
  await workspace.readFile("README.md", "head");
  const budget = { tokensFor: () => TOKENS_FOR_A_FILE, countTokens: estimateTokenCount };
  const start = performance.now();
  await createContextSource({ cacheFile }).contextOf(files, workspace, budget);
  return (performance.now() - start).toFixed(0);
}
