/**
 * How often the analyzers and the secret finder fire on changes that were merged, and what share
 * of lockfile changes need no model. Prints each hit, so that they can be read.
 *
 * Usage: analyzer-noise.ts <folder of histories> [further clones, for their lockfiles only]
 */

import { basename } from "node:path";
import { createAnalyzers } from "@revtrace/analyzers";
import { type FileDiff, parseDiff, type Workspace } from "@revtrace/core";
import { findSecrets } from "@revtrace/secrets";
import { git, HISTORY_NAMES, listHistory, openWorkspace, readDiff } from "./histories.ts";

const LOCKFILES = [
  "package-lock.json",
  "pnpm-lock.yaml",
  "yarn.lock",
  "uv.lock",
  "poetry.lock",
  "Cargo.lock",
  "go.sum",
  "bun.lock",
  "composer.lock",
  "Gemfile.lock",
  "packages.lock.json",
  "gradle.lockfile",
  "Pipfile.lock",
];

interface Hit {
  pattern: string;
  path: string;
  line: number;
}

const [folder, ...clones] = process.argv.slice(2);
if (!folder) throw new Error("Give the folder that holds the histories.");

const analyzers = createAnalyzers();
const lockfiles: Record<string, { changes: number; covered: number }> = {};
const hits = { "bare diff": 0, "with a workspace": 0 };
let changes = 0;

for (const name of HISTORY_NAMES) {
  for (const change of listHistory(folder, name)) {
    const { files } = parseDiff(readDiff(change));
    const workspace = await openWorkspace(change);
    const secrets = files.flatMap(secretHits);
    const [bare, whole] = [await ruleHits(files, undefined), await ruleHits(files, workspace)];
    changes++;
    hits["bare diff"] += secrets.length + bare.length;
    hits["with a workspace"] += secrets.length + whole.length;
    print(`${name} ${change.head.slice(0, 8)} bare`, [...secrets, ...bare]);
    print(`${name} ${change.head.slice(0, 8)} workspace`, [...secrets, ...whole]);
    countLockfiles(name, files);
  }
}

for (const clone of clones) {
  const paths = LOCKFILES.map((name) => `:(glob)**/${name}`);
  const log = git(clone, "log", "--first-parent", "-400", "--format=%H %P");
  for (const [head = "", base] of log.split("\n").map((line) => line.split(" "))) {
    if (!base) continue;
    const { files } = parseDiff(git(clone, "diff", "--no-ext-diff", base, head, "--", ...paths));
    print(`${clone} ${head.slice(0, 8)}`, await ruleHits(files, undefined));
    countLockfiles(clone, files);
  }
}

for (const [mode, count] of Object.entries(hits)) {
  const rate = ((100 * count) / changes).toFixed(2);
  console.log(`${mode}: ${count} findings in ${changes} changes, ${rate} per 100`);
}
console.table(lockfiles);

async function ruleHits(files: FileDiff[], workspace: Workspace | undefined): Promise<Hit[]> {
  const analyses = await Promise.all(analyzers.map((it) => it.analyze(files, workspace)));
  return analyses.flatMap(({ diagnostics }) => diagnostics);
}

/** As the pipeline finds them: on each hunk's new side, and reported on added lines. */
function secretHits({ path, hunks }: FileDiff): Hit[] {
  return hunks.flatMap((hunk) => {
    const lines = hunk.lines.filter(({ kind }) => kind !== "deleted");
    const text = lines.map((line) => line.text).join("\n");
    return findSecrets(text, { path }).flatMap(({ kind, start, confidence }) => {
      const line = lines[text.slice(0, start).split("\n").length - 1];
      if (confidence === "possible" || line?.kind !== "added") return [];
      return [{ pattern: kind, path, line: line.newLine ?? 0 }];
    });
  });
}

function countLockfiles(history: string, files: FileDiff[]): void {
  for (const file of files) {
    const name = basename(file.path);
    if (!LOCKFILES.includes(name) || file.hunks.length === 0) continue;
    const key = `${history} ${name}`;
    const count = lockfiles[key] ?? { changes: 0, covered: 0 };
    count.changes++;
    if (analyzers.some((analyzer) => analyzer.covers?.(file))) count.covered++;
    lockfiles[key] = count;
  }
}

function print(where: string, found: Hit[]): void {
  for (const { pattern, path, line } of found) console.log(`${where} ${pattern} ${path}:${line}`);
}
