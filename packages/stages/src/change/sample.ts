import type { FileDiff, Hunk } from "@revtrace/core";
import { cutAfter, formatCount } from "@revtrace/core/internal";
import { makeHunk } from "./make-hunk.ts";

/** Of the added lines, and again of the deleted ones. */
const LINES_AT_EACH_END = 5;
const LINES_BETWEEN = 10;
const SAMPLE_CHARS = 4000;
const LONGEST_LINE = 600;

/** The start, the end and an even spread of the changed lines, and the header if the diff has it. */
export function sampleHunks({ hunks, additions, deletions }: FileDiff): Hunk[] {
  const lines = hunks.flatMap((hunk) => hunk.lines);
  const chosen = new Set([
    ...lines.slice(0, 1).filter(({ newLine }) => newLine === 1),
    ...spread(lines.filter(({ kind }) => kind === "deleted")),
    ...spread(lines.filter(({ kind }) => kind === "added")),
  ]);
  const width = Math.min(Math.floor(SAMPLE_CHARS / chosen.size), LONGEST_LINE);
  const sample = [...chosen].map((line) => ({ ...line, text: cutAfter(line.text, width) }));
  const section = `a sample of a large data file with ${formatCount(additions + deletions, "changed line")}; gaps and lines cut at … are no defects`;
  return [makeHunk(sample, section)];
}

function spread<T>(items: readonly T[]): T[] {
  const step = Math.ceil(items.length / LINES_BETWEEN);
  return items.filter(
    (_, at) => at < LINES_AT_EACH_END || at >= items.length - LINES_AT_EACH_END || at % step === 0,
  );
}
