// On labelled pull requests: does each labelled line reach a lens, and does a finding land on it?

import { type DiffLine, type FileDiff, parseDiff } from "@revtrace/core";
import { claim, lensReply, type ModelRequest, roleOf } from "@revtrace/testkit";
import { Command } from "commander";
import { type Label, labelledPullRequests } from "./labelled.ts";
import { startScriptedReviewer } from "./scripted.ts";
import { percent } from "./statistics.ts";

const [labelsFile = "", folder = ""] = new Command()
  .argument("<labels>", "a JSON Lines file of labelled pull requests")
  .argument("<folder>", "holds a clone of each repository, named <owner>+<name>")
  .parse().args;

const OFFSETS = [-5, -4, -3, -2, -1, 0, 1, 2, 3, 4, 5];

function linesOf({ path, startLine, endLine }: Label, files: readonly FileDiff[]): DiffLine[] {
  return (files.find((file) => file.path === path)?.hunks ?? [])
    .flatMap((hunk) => hunk.lines)
    .filter(({ newLine }) => newLine !== null && newLine >= startLine && newLine <= endLine);
}

/** The lines that a prompt's diff shows, as `path:number`. */
function shownIn({ text }: ModelRequest): Set<string> {
  const shown = new Set<string>();
  let path = "";
  for (const line of text.slice(text.lastIndexOf("\nThe change:\n")).split("\n")) {
    path = /^File "(.*)" \(/.exec(line)?.[1] ?? path;
    const number = /^\d+/.exec(line)?.[0];
    if (number) shown.add(`${path}:${number}`);
  }
  return shown;
}

await using scripted = await startScriptedReviewer();
const totals = { labels: 0, inHunks: 0, lines: 0, reached: 0, claims: 0, landed: 0 };
for await (const { name, diff, workspace, expected } of labelledPullRequests(labelsFile, folder)) {
  const { files } = parseDiff(diff);
  const labels = expected
    .map((label) => ({ ...label, lines: linesOf(label, files) }))
    .filter(({ lines }) => lines.length > 0);
  totals.labels += expected.length;
  totals.inHunks += labels.length;

  const { requests } = await scripted.review({ diff, workspace });
  const shown = requests.filter((request) => roleOf(request) !== "summary").map(shownIn);
  for (const { path, lines } of labels) {
    const missed = lines.filter(({ newLine }) => !shown.some((s) => s.has(`${path}:${newLine}`)));
    totals.lines += lines.length;
    totals.reached += lines.length - missed.length;
    if (missed.length > 0) console.error(`${name}: no lens saw ${path}:${missed[0]?.newLine}`);
  }

  for (const offset of OFFSETS) {
    const claims = labels.map(({ path, lines }, at) => {
      const first = lines[0]?.newLine ?? 1;
      const evidence = lines.map((line) => line.text).join("\n");
      const words = { explanation: `Label ${at}.`, pattern: `label_${at}`, severity: "medium" };
      return {
        place: `${path}:${first}`,
        made: claim({ path, line: first + offset, evidence, ...words }),
      };
    });
    const combined = (request: ModelRequest) => {
      const inView = shownIn(request);
      return lensReply(...claims.filter(({ place }) => inView.has(place)).map(({ made }) => made));
    };
    const { report } = await scripted.review({ diff, effort: "low", script: { combined } });
    labels.forEach(({ path, startLine, endLine }, at) => {
      const found = report.findings.find(({ explanation }) => explanation.includes(`Label ${at}.`));
      const landed =
        found?.path === path &&
        found.side === "new" &&
        found.line >= startLine &&
        found.endLine <= endLine;
      totals.claims++;
      totals.landed += Number(landed);
      if (!landed)
        console.error(
          `${name}: ${path}:${startLine}-${endLine}, off by ${offset}, landed on ${found?.line ?? "nothing"}`,
        );
    });
  }
}
console.table({
  ...totals,
  "lines that reach a lens": percent(totals.reached, totals.lines),
  "findings that land": percent(totals.landed, totals.claims),
});
