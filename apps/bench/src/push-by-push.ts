// Replays merged pull requests commit by commit, and measures how much is not sent again.

import { type FileDiff, parseDiff } from "@revtrace/core";
import { PRReviewETraceStore } from "@revtrace/etrace-cache";
import { Command } from "commander";
import { openWorkspace, type Range, readDiff } from "./histories.ts";
import { mergedPulls, PULL_SOURCES, type PullSource } from "./merged-pulls.ts";
import { startScriptedReviewer } from "./scripted.ts";
import { percent, sum } from "./statistics.ts";

/** Of the later pushes: the bytes of their diffs, and their reviews' input tokens. */
type Tally = Record<"all" | "unchanged" | "notSent" | "cachedTokens" | "uncachedTokens", number>;

const program = new Command()
  .argument("<folder>", "holds a clone of each repository, named <owner>+<name>")
  .option("--repository", "give the reviewers related code and tools")
  .parse();
const [folder = ""] = program.args;
const flags = program.opts<{ repository?: boolean }>();

const renderHunks = ({ hunks }: FileDiff): string[] =>
  hunks.map(({ lines }) => lines.map(({ kind, text }) => `${kind[0]}${text}\n`).join(""));
const toKey = (file: FileDiff): string => [file.path, ...renderHunks(file)].join("\0");
const countBytes = (files: FileDiff[]): number =>
  Buffer.byteLength(files.flatMap(renderHunks).join(""));

await using scripted = await startScriptedReviewer();

async function replay(pushes: readonly Range[], tally: Tally): Promise<void> {
  const etraceStore = new PRReviewETraceStore();
  const seen = new Set<string>();
  for (const [index, push] of pushes.entries()) {
    const diff = readDiff(push);
    const run = { diff, workspace: flags.repository ? await openWorkspace(push) : undefined };
    const { report, inputTokens } = await scripted.review({ ...run, etraceStore });
    const { files } = parseDiff(diff);
    const unchanged = files.filter((file) => seen.has(toKey(file)));
    for (const file of files) seen.add(toKey(file));
    if (index === 0) continue;
    const sent = new Set(report.files.filter((f) => f.coverage === "reviewed").map((f) => f.path));
    tally.all += countBytes(files);
    tally.unchanged += countBytes(unchanged);
    tally.notSent += countBytes(unchanged.filter(({ path }) => !sent.has(path)));
    tally.cachedTokens += inputTokens;
    tally.uncachedTokens += (await scripted.review({ ...run, etrace: "off" })).inputTokens;
  }
}

const results: Record<string, Record<string, string | number>> = {};
for (const name of Object.keys(PULL_SOURCES) as PullSource[]) {
  const tally = { all: 0, unchanged: 0, notSent: 0, cachedTokens: 0, uncachedTokens: 0 };
  const pulls = mergedPulls(folder, name);
  for (const pushes of pulls) await replay(pushes, tally);
  results[name] = {
    "later pushes": sum(pulls.map((pushes) => pushes.length - 1)),
    "unchanged files": percent(tally.unchanged, tally.all),
    "not sent again": percent(tally.notSent, tally.all),
    "of the unchanged": percent(tally.notSent, tally.unchanged),
    "tokens saved": percent(tally.uncachedTokens - tally.cachedTokens, tally.uncachedTokens),
  };
}
console.table(results);
