// Replays merged pull requests commit by commit, and measures how much is not sent again.

import { type FileDiff, type Hunk, parseDiff, type ReviewState } from "@revtrace/core";
import { PRReviewETraceStore } from "@revtrace/etrace-cache";
import { Command } from "commander";
import { openWorkspace, readDiff } from "./histories.ts";
import { mergedPulls, PULL_SOURCES, type PullSource, type Push } from "./merged-pulls.ts";
import { startScriptedReviewer } from "./scripted.ts";
import { percent, sum } from "./statistics.ts";

const program = new Command()
  .argument("<folder>", "holds a clone of each repository, named <owner>+<name>")
  .option("--repository", "give the reviewers context and tools")
  .option("--why", "list why unchanged files were sent again")
  .parse();
const [folder = ""] = program.args;
const flags = program.opts<{ repository?: boolean; why?: boolean }>();

const renderHunk = ({ lines }: Hunk): string =>
  lines.map((l) => `${l.kind[0]}${l.text}\n`).join("");
const countBytes = (hunks: readonly Hunk[]): number =>
  Buffer.byteLength(hunks.map(renderHunk).join(""));
const toFileKey = ({ path, hunks }: FileDiff): string =>
  [path, ...hunks.map(renderHunk)].join("\0");
const toHunkKey = (path: string, hunk: Hunk): string => `${path}\0${renderHunk(hunk)}`;
const listNames = (hunk: Hunk): string[] => renderHunk(hunk).match(/(?<=\W)[A-Za-z_]\w{3,}/g) ?? [];

/** In bytes of the later pushes' diffs, except for the tokens. */
class Tally {
  all = 0;
  seenFiles = 0;
  notSent = 0;
  /** Hunks that were seen, in files that were not. */
  seenHunks = 0;
  /** Those of them that share no name with a new hunk of their file. */
  loneHunks = 0;
  cachedTokens = 0;
  uncachedTokens = 0;
  readonly causes = new Map<string, number>();
}

await using scripted = await startScriptedReviewer();

async function replay(pushes: readonly Push[], tally: Tally): Promise<void> {
  const etraceStore = new PRReviewETraceStore();
  const seen = new Set<string>();
  for (const [index, push] of pushes.entries()) {
    const diff = readDiff(push);
    const run = { diff, workspace: flags.repository ? await openWorkspace(push) : undefined };
    let recalls: ReviewState["recalls"] = [];
    const observers = [
      ({ postState }: { postState?: ReviewState }): void => {
        recalls = postState?.recalls ?? recalls;
      },
    ];
    const { report, inputTokens } = await scripted.review({ ...run, etraceStore, observers });
    const { files } = parseDiff(diff);
    if (index > 0) {
      tally.cachedTokens += inputTokens;
      tally.uncachedTokens += (await scripted.review({ ...run, etrace: "off" })).inputTokens;
      const sent = new Set(
        report.files.filter((f) => f.coverage === "reviewed").map((f) => f.path),
      );
      for (const file of files) {
        const why = recalls.find(({ path }) => path === file.path)?.why ?? "";
        count(file, sent.has(file.path) ? why : undefined, seen, tally);
      }
    }
    for (const file of files) {
      seen.add(toFileKey(file));
      for (const hunk of file.hunks) seen.add(toHunkKey(file.path, hunk));
    }
  }
}

function count(file: FileDiff, whySent: string | undefined, seen: Set<string>, tally: Tally): void {
  const bytes = countBytes(file.hunks);
  tally.all += bytes;
  if (seen.has(toFileKey(file))) {
    tally.seenFiles += bytes;
    const cause = whySent?.split(". ")[0];
    if (cause === undefined) tally.notSent += bytes;
    else tally.causes.set(cause, (tally.causes.get(cause) ?? 0) + bytes);
    return;
  }
  const { old = [], fresh = [] } = Object.groupBy(file.hunks, (hunk) =>
    seen.has(toHunkKey(file.path, hunk)) ? "old" : "fresh",
  );
  const freshNames = new Set(fresh.flatMap(listNames));
  tally.seenHunks += countBytes(old);
  tally.loneHunks += countBytes(
    old.filter((hunk) => !listNames(hunk).some((n) => freshNames.has(n))),
  );
}

const results: Record<string, Record<string, string | number>> = {};
for (const name of Object.keys(PULL_SOURCES) as PullSource[]) {
  const tally = new Tally();
  const pulls = mergedPulls(folder, name);
  for (const pushes of pulls) await replay(pushes, tally);
  results[name] = {
    "later pushes": sum(pulls.map((pushes) => pushes.length - 1)),
    "unchanged files": percent(tally.seenFiles, tally.all),
    "not sent again": percent(tally.notSent, tally.all),
    "of the unchanged": percent(tally.notSent, tally.seenFiles),
    "tokens saved": percent(tally.uncachedTokens - tally.cachedTokens, tally.uncachedTokens),
    "more by hunk": percent(tally.seenHunks, tally.all),
    "by lone hunk": percent(tally.loneHunks, tally.all),
  };
  if (!flags.why) continue;
  for (const [cause, bytes] of tally.causes)
    console.error(name, percent(bytes, tally.seenFiles), cause);
}
console.table(results);
