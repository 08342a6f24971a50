import type { DiffLine, FileCoverage, FileDiff, Finding, Hunk, RunDetail } from "@revtrace/core";
import { formatCount, listLines, numberOn, pointsAt } from "@revtrace/core/internal";
import { fileName } from "../content/coverage.ts";
import { pointIn } from "../content/frame.ts";
import { codeText, cutAround, phrase } from "../text.ts";
import { type FileExcerpt, LIMITS, type ShownPlace, selectExcerpts } from "./excerpts.ts";
import { findingCard } from "./findings.ts";
import { createHighlight, type Highlight } from "./highlight.ts";
import { type Content, type Html, html } from "./html.ts";
import { changeSize, codeLine, inline, note } from "./parts.ts";

/** The text is compared too, because a series of patches can number two lines alike. */
function endsAt(finding: Finding, line: DiffLine): boolean {
  return (
    numberOn(finding.side, line) === finding.endLine && finding.evidence.includes(line.text.trim())
  );
}

function hunkRows(
  { path, findings }: FileExcerpt,
  hunk: Hunk,
  cardsAfter: Map<DiffLine | undefined, ShownPlace[]>,
  highlight: Highlight,
): Content {
  const flags = hunk.lines.map((line) => findings.find((finding) => pointsAt(finding, line)));
  const printable = hunk.lines.map((line, index) => {
    const flag = flags[index];
    const text = cutAround(line.text, LIMITS.lineChars, flag && pointIn(line.text, flag));
    return { ...line, text: codeText(text) };
  });
  const code = highlight(path, printable);
  return [
    html`<div class="hunk">@@ −${hunk.oldStart} +${hunk.newStart} @@ ${phrase(hunk.section)}</div>`,
    hunk.lines.map((line, index) => [
      codeLine(line, code[index], flags[index]?.severity),
      cardsAfter.get(line)?.map((finding) => findingCard(finding, highlight)),
    ]),
  ];
}

/** Describes the parts of a file's change that its hunks don't show. */
function remarkOn(file: FileDiff | undefined): string | null {
  if (!file) return "This page has no diff for the file.";
  const { oldMode, newMode } = file;
  const modeChanged = oldMode !== null && newMode !== null && oldMode !== newMode;
  if (modeChanged) return phrase(`The mode changed from ${oldMode} to ${newMode}.`);
  if (file.binary) return "The content is binary.";
  return file.hunks.length === 0 ? "No line changed." : null;
}

function fileCard(
  excerpt: FileExcerpt,
  covered: FileCoverage | undefined,
  highlight: Highlight,
): Html {
  const { path, file, findings, hunks, linesLeftOut } = excerpt;
  const lines = listLines(excerpt);
  const cardsAfter = Map.groupBy(findings, (finding) =>
    lines.find((line) => endsAt(finding, line)),
  );
  const unread = covered?.coverage === "analyzed" || covered?.coverage === "skipped";
  return html`<details class="card file"${(findings.length > 0 || !unread) && html` open`}>
    <summary>
      <span class="path">${fileName(file ?? { path })}</span>
      ${file && file.change !== "modified" && html`<span class="note">${file.change}</span>`}
      ${file && changeSize(file)}
      ${covered && html`<span class="badge ${covered.coverage}">${covered.coverage}</span>`}
    </summary>
    ${covered?.reason && html`<p class="note">${inline(covered.reason)}</p>`}
    ${note(remarkOn(file))}
    ${hunks.map((hunk) => hunkRows(excerpt, hunk, cardsAfter, highlight))}
    ${linesLeftOut > 0 && note(`Left out: ${formatCount(linesLeftOut, "line")} of this file's diff.`)}
    ${cardsAfter.get(undefined)?.map((finding) => findingCard(finding, highlight, { alone: true }))}
  </details>`;
}

/** The diff, with each finding under its last line. */
export function changes(detail: RunDetail): Content {
  const files = selectExcerpts(detail);
  const filesLeftOut = detail.diff.length - files.filter(({ file }) => file).length;
  const coverage = new Map(detail.report.files.map((file) => [file.path, file]));
  const highlight = createHighlight();
  const linesLeftOut = files.reduce((total, file) => total + file.linesLeftOut, 0);
  const leftOut = [
    filesLeftOut > 0 && formatCount(filesLeftOut, "file"),
    linesLeftOut > 0 && `${formatCount(linesLeftOut, "line")} of the files below`,
  ].filter(Boolean);
  return [
    leftOut.length > 0 &&
      html`<p class="callout incomplete">To stay usable, this page leaves out ${leftOut.join(", and ")}. Every finding is shown.</p>`,
    files.length === 0 && note("There is no diff to show."),
    files.map((file) => fileCard(file, coverage.get(file.path), highlight)),
  ];
}
