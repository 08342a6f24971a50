import { extentOf } from "./hunk-extent.ts";
import { isHunkHeader } from "./landmarks.ts";
import { lineAt } from "./lines.ts";
import type { DiffLine, Hunk } from "./model.ts";

const HEADER = /^@@ ?-(\d{1,12})(?:,(\d{1,12}))? \+(\d{1,12})(?:,(\d{1,12}))? ?@@ ?/;

export interface ReadHunk {
  hunk: Hunk;
  end: number;
  /** What was wrong with it, each as the end of a sentence about the hunk. */
  faults: string[];
}

/** Reads the hunk at `index`: its `@@` line, or its first line when it was typed without one. */
export function readHunk(
  lines: readonly string[],
  index: number,
  underGitHeader: boolean,
): ReadHunk {
  const first = lineAt(lines, index);
  const start = isHunkHeader(first) ? index + 1 : index;
  const header = HEADER.exec(first);
  const [, oldFrom = "1", oldCount = "1", newFrom = "1", newCount = "1"] = header ?? [];
  const counts = header ? { old: Number(oldCount), new: Number(newCount) } : undefined;
  const { end, matchesCounts, doubtful } = extentOf(lines, start, counts, underGitHeader);

  const oldStart = firstLineNumber(oldFrom, oldCount);
  const newStart = firstLineNumber(newFrom, newCount);
  // Tools end a header with a bare line feed, so a carriage return there came from saving the diff.
  const savedEnding = (lines[start - 1] ?? "").slice(lineAt(lines, start - 1).length);
  const body = lines
    .slice(start, end)
    .map((line) =>
      savedEnding && line.endsWith(savedEnding) ? line.slice(0, -savedEnding.length) : line,
    );
  const section = header ? first.slice(header[0].length) : "";
  const hunk = { section, oldStart, newStart, lines: numbered(body, oldStart, newStart) };

  const faults: string[] = [];
  if (!counts) {
    faults.push("has no line numbers, so its lines were numbered from 1");
  } else if (!matchesCounts) {
    const oldLines = hunk.lines.filter((line) => line.kind !== "added").length;
    const newLines = hunk.lines.filter((line) => line.kind !== "deleted").length;
    const short = oldLines < counts.old || newLines < counts.new;
    faults.push(
      `has ${oldLines} old and ${newLines} new lines, but its header counts ${counts.old} and ${counts.new}. ` +
        `It was read as it stands${short ? "; the diff may have been cut short" : ""}`,
    );
  }
  if (doubtful !== undefined) {
    faults.push(`is followed by a list at line ${doubtful + 1}, which was not read as changes`);
  }
  return { hunk, end, faults };
}

/** A side with no lines is numbered by the line before it. */
function firstLineNumber(from: string, count: string): number {
  return Math.max(1, Number(from) + (Number(count) === 0 ? 1 : 0));
}

function numbered(body: readonly string[], oldStart: number, newStart: number): DiffLine[] {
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
    const kind = line.startsWith("+") ? "added" : line.startsWith("-") ? "deleted" : "context";
    const text = /^[-+ \u00a0]/.test(line) ? line.slice(1) : line;
    const entry: DiffLine = {
      kind,
      text,
      oldLine: kind === "added" ? null : oldLine++,
      newLine: kind === "deleted" ? null : newLine++,
    };
    result.push(
      text.endsWith("\r") ? { ...entry, text: text.slice(0, -1), ending: "crlf" } : entry,
    );
  }
  return result;
}
