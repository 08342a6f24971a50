// What a second review costs: of the same change, of a rebased one, and of one with an edited file.

import { parseDiff } from "@revtrace/core";
import { claim, lensReply, type ModelRequest } from "@revtrace/testkit";
import { createTwins } from "@revtrace/testkit/internal";
import { HISTORY_NAMES, historiesFolder, listHistory, readDiff } from "./histories.ts";
import { reviewAndRemember, type ScriptedRun, startScriptedReviewer } from "./scripted.ts";
import { percent, sum } from "./statistics.ts";

const folder = historiesFolder();

const FILES = 20;
const SETS = 5;
const SHIFT = 7;

/** One source file's patch from each of people's changes. A few still share an import or a name. */
function setsOfPatches(): string[][] {
  const byHistory = HISTORY_NAMES.map((name) =>
    listHistory(folder, name)
      .filter((change) => !change.byBot)
      .flatMap((change) =>
        readDiff(change)
          .split(/^(?=diff --git )/m)
          .filter(
            (patch) =>
              /^\+\+\+ b\/.*\.(go|py|js|ts)$/m.test(patch) && createTwins(patch).length > 0,
          )
          .slice(0, 1),
      ),
  );
  const inTurn = byHistory
    .flatMap((patches) => patches.map((patch, at) => ({ patch, at })))
    .sort((a, b) => a.at - b.at);
  const distinct = [...new Map(inTurn.map(({ patch }) => [patch.split("\n")[0], patch])).values()];
  return Array.from({ length: SETS }, (_, set) => distinct.slice(set * FILES, (set + 1) * FILES));
}

function rebased(diff: string): string {
  const moved = (start: string): number => Number(start) + SHIFT;
  return diff.replace(
    /^@@ -([1-9]\d*)(,\d+)? \+([1-9]\d*)/gm,
    (_, old: string, count = "", now: string) => `@@ -${moved(old)}${count} +${moved(now)}`,
  );
}

/** One finding on the longest added line of each file that a prompt shows. */
function findingInEachFile(diff: string): (request: ModelRequest) => ReturnType<typeof lensReply> {
  const claims = parseDiff(diff).files.flatMap(({ path, hunks }) =>
    hunks
      .flatMap(({ lines }) => lines.filter((line) => line.kind === "added"))
      .sort((a, b) => b.text.length - a.text.length)
      .slice(0, 1)
      .map(({ newLine, text }) => ({ path, line: newLine ?? 1, evidence: text })),
  );
  return ({ text }) => lensReply(...claims.filter((c) => text.includes(c.evidence)).map(claim));
}

await using scripted = await startScriptedReviewer();

const rows = [];
for (const patches of setsOfPatches()) {
  const diff = patches.join("");
  const script = { logic: findingInEachFile(diff) };
  const withFindings = await reviewAndRemember(scripted, { diff, script });
  const again = await withFindings.thenReview({ diff });
  const moved = await withFindings.thenReview({ diff: rebased(diff) });
  const afresh = await scripted.review({
    diff: rebased(diff),
    etrace: "off",
    script: { logic: findingInEachFile(rebased(diff)) },
  });
  const formatPlaces = ({ report }: typeof moved): string =>
    report.findings
      .map(({ id, line, endLine }) => `${id} ${line} ${endLine}`)
      .sort()
      .join();

  const clean = await reviewAndRemember(scripted, { diff });
  const edits: { share: number; alone: boolean }[] = [];
  for (const [at, patch] of patches.entries()) {
    const edited = patches.with(at, createTwins(patch)[0]?.diff ?? patch).join("");
    const { report, inputTokens } = await clean.thenReview({ diff: edited });
    edits.push({
      share: inputTokens / clean.inputTokens,
      alone: report.etrace.reused === FILES - 1,
    });
  }
  const untied = edits.filter(({ alone }) => alone);
  const formatMean = (some: typeof edits): string =>
    percent(sum(some.map((e) => e.share)), some.length);
  const reusedWith = async (difference: Partial<ScriptedRun>): Promise<number> =>
    (await clean.thenReview({ diff, ...difference })).report.etrace.reused;
  rows.push({
    "tokens, cache off": (await scripted.review({ diff, etrace: "off" })).inputTokens,
    findings: withFindings.report.findings.length,
    "calls again": again.requests.length,
    "calls rebased": moved.requests.length,
    "ids and lines as afresh":
      formatPlaces(moved) === formatPlaces(afresh) &&
      formatPlaces(again) === formatPlaces(withFindings),
    "one edited": formatMean(edits),
    "untied files": untied.length,
    "one of those edited": formatMean(untied),
    "reused by new model": await reusedWith({ modelId: "another-model" }),
    "by new rules": await reusedWith({ rules: { instructions: [{ text: "Mind the edges." }] } }),
  });
}
console.table(rows);
