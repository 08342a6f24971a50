import { type Counts, findHunkExtent } from "./hunk-extent.ts";
import { isHunkHeader } from "./landmarks.ts";
import { readLine, shareShortText } from "./lines.ts";
import type { DiffLine, Hunk } from "./model.ts";

const HEADER = /^@@ ?-(\d{1,12})(?:,(\d{1,12}))? \+(\d{1,12})(?:,(\d{1,12}))? ?@@ ?/;

export interface ReadHunk {
  hunk: Hunk;
  end: number;
  /** What is wrong with its header, as the end of a sentence about the hunk. */
  fault: string | undefined;
  /** Whether its header has line numbers. */
  numbered: boolean;
  /** How many lines it lacks, when it has too few and on neither side too many. */
  missing: Counts | undefined;
  /** It has a blank line of context that lost its space. */
  trimmed: boolean;
  /** The first line after it that was left as prose but may be a change. */
  doubtful: number | undefined;
}

/** Reads the hunk at `index`: its `@@` line, or its first line when it was typed without one. */
export function readHunk(
  lines: readonly string[],
  index: number,
  underGitHeader: boolean,
): ReadHunk {
  const first = readLine(lines, index);
  const start = isHunkHeader(first) ? index + 1 : index;
  const header = HEADER.exec(first);
  const [, oldFrom = "1", oldCount = "1", newFrom = "1", newCount = "1"] = header ?? [];
  const counts = header ? { old: Number(oldCount), new: Number(newCount) } : undefined;
  const { end, matchesCounts, doubtful } = findHunkExtent(lines, start, counts, underGitHeader);

  const oldStart = firstLineNumber(oldFrom, oldCount);
  const newStart = firstLineNumber(newFrom, newCount);
  // Tools end a header with a bare line feed, so a carriage return there came from saving the diff.
  const savedEnding = (lines[start - 1] ?? "").slice(readLine(lines, start - 1).length);
  const body = lines.slice(start, end);
  for (const [at, line] of savedEnding ? body.entries() : []) {
    if (line.endsWith(savedEnding)) body[at] = line.slice(0, -savedEnding.length);
  }
  const section = header ? first.slice(header[0].length) : "";
  const hunk = { section, oldStart, newStart, lines: numberLines(body, oldStart, newStart) };

  const read = { hunk, end, doubtful, numbered: header !== null, trimmed: body.includes("") };
  if (!counts) {
    const fault = "has no line numbers, so its lines were numbered from 1";
    return { ...read, fault, missing: undefined };
  }
  if (matchesCounts) return { ...read, fault: undefined, missing: undefined };
  const oldLines = hunk.lines.filter((line) => line.kind !== "added").length;
  const newLines = hunk.lines.filter((line) => line.kind !== "deleted").length;
  const missing = { old: counts.old - oldLines, new: counts.new - newLines };
  const isShort = missing.old >= 0 && missing.new >= 0 && missing.old + missing.new > 0;
  return {
    ...read,
    fault: `has ${oldLines} old and ${newLines} new lines, but its header counts ${counts.old} and ${counts.new}`,
    missing: isShort ? missing : undefined,
  };
}

/** A side with no lines is numbered by the line before it. */
function firstLineNumber(from: string, count: string): number {
  return Math.max(1, Number(from) + (Number(count) === 0 ? 1 : 0));
}

function numberLines(body: readonly string[], oldStart: number, newStart: number): DiffLine[] {
  const result: DiffLine[] = [];
  let [oldLine, newLine] = [oldStart, newStart];
  for (const line of body) {
    const previous = result.at(-1);
    // The words after the backslash are translated, so only the backslash counts.
    if (line.startsWith("\\") && previous) {
      if (previous.ending === "crlf") previous.text += "\r";
      previous.ending = "none";
      continue;
    }
    const entry = readDiffLine(line, oldLine, newLine);
    if (entry.kind !== "added") oldLine++;
    if (entry.kind !== "deleted") newLine++;
    result.push(entry);
  }
  return result;
}

/** One line of a hunk, given the numbers that come next on each side. */
export function readDiffLine(line: string, nextOld: number, nextNew: number): DiffLine {
  const kind = line.startsWith("+") ? "added" : line.startsWith("-") ? "deleted" : "context";
  const isCrlf = line.endsWith("\r");
  const text = shareShortText(
    line.slice(/^[-+ \u00a0]/.test(line) ? 1 : 0, isCrlf ? -1 : undefined),
  );
  const oldLine = kind === "added" ? null : nextOld;
  const newLine = kind === "deleted" ? null : nextNew;
  // Whole literals, since a field that is added later makes each of millions of objects larger.
  return isCrlf
    ? { kind, text, oldLine, newLine, ending: "crlf" }
    : { kind, text, oldLine, newLine };
}
