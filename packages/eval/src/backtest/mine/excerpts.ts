// Cuts a diff down to the hunks that matter most, each with more of the code around it.
import type { DiffLine, FileDiff, Hunk } from "@revtrace/core";
import { shorten } from "@revtrace/core/internal";

type Named = Pick<FileDiff, "path" | "previousPath">;

export interface WholeFile extends Named {
  /** Every line of the file, with the deleted ones where they stood. */
  whole: Hunk;
  /** Where each hunk of the diff lies in `whole`. */
  spans: { from: number; to: number; relevance: number }[];
}

export interface Excerpt extends Named {
  /** Each is unbroken. */
  runs: (DiffLine & { isInDiff: boolean })[][];
  /** Some of the file's changed lines are not shown. */
  isCut: boolean;
}

const LONGEST_LINE = 300;
/** A longer hunk is shown in parts, so that its relevant part needn't be its first. */
const LONGEST_PART = 60;
/** A line's number and mark. */
const MARGIN_CHARS = 8;

export function splitHunk(hunk: Hunk): Hunk[] {
  return Array.from({ length: Math.ceil(hunk.lines.length / LONGEST_PART) }, (_, part) => ({
    ...hunk,
    lines: hunk.lines.slice(part * LONGEST_PART, (part + 1) * LONGEST_PART),
  }));
}

export function fillGaps(
  hunks: readonly { hunk: Hunk; relevance: number }[],
  newText: string | null,
): Pick<WholeFile, "whole" | "spans"> {
  const texts = newText ? newText.replace(/\r?\n$/, "").split(/\r?\n/) : [];
  const lines: DiffLine[] = [];
  let next = 1;
  const fillUpTo = (end: number): void => {
    for (; next < end && next <= texts.length; next++) {
      lines.push({ kind: "context", text: texts[next - 1] ?? "", oldLine: null, newLine: next });
    }
  };
  const spans = hunks.map(({ hunk, relevance }) => {
    fillUpTo(hunk.newStart);
    lines.push(...hunk.lines);
    next = (hunk.lines.findLast(({ newLine }) => newLine !== null)?.newLine ?? next - 1) + 1;
    return { from: lines.length - hunk.lines.length, to: lines.length, relevance };
  });
  fillUpTo(Infinity);
  return { whole: { section: "", oldStart: 1, newStart: 1, lines }, spans };
}

/** The most relevant hunks come first, and those near the top get `around` lines on each side. */
export function excerptFiles(
  files: readonly WholeFile[],
  { chars, around }: { chars: number; around: number },
): Excerpt[] {
  const pages = files.map((file) => ({ file, shown: new Set<number>() }));
  const spans = pages
    .flatMap((page) => page.file.spans.map((span) => ({ ...span, ...page })))
    .toSorted((a, b) => b.relevance - a.relevance);
  let left = chars;
  for (const { file, shown, from, to, relevance } of spans) {
    const isNearTop = relevance >= (spans[0]?.relevance ?? 0) / 2;
    for (const margin of isNearTop ? [0, around] : [0]) {
      const start = Math.max(0, from - margin);
      const unshown = file.whole.lines
        .slice(start, to + margin)
        .flatMap(({ text }, at) => (shown.has(start + at) ? [] : { at: start + at, text }));
      const cost = unshown.reduce(
        (sum, { text }) => sum + Math.min(text.length, LONGEST_LINE) + MARGIN_CHARS,
        0,
      );
      if (cost > left) break;
      left -= cost;
      for (const { at } of unshown) shown.add(at);
    }
  }
  return pages.flatMap(({ file, shown }) => (shown.size > 0 ? toExcerpt(file, shown) : []));
}

function toExcerpt({ path, previousPath, whole, spans }: WholeFile, shown: Set<number>): Excerpt {
  const runs: Excerpt["runs"] = [];
  for (const [at, line] of whole.lines.entries()) {
    if (!shown.has(at)) continue;
    if (!shown.has(at - 1)) runs.push([]);
    const isInDiff = spans.some(({ from, to }) => from <= at && at < to);
    runs.at(-1)?.push({ ...line, text: shorten(line.text, LONGEST_LINE), isInDiff });
  }
  const isCut = whole.lines.some(({ kind }, at) => kind !== "context" && !shown.has(at));
  return { path, previousPath, runs, isCut };
}
