import {
  isBoundary,
  isChange,
  isClosingFence,
  isHunkHeader,
  mayBeProse,
  namesOneFile,
} from "./landmarks.ts";
import { readLine } from "./lines.ts";

export interface Counts {
  old: number;
  new: number;
}

export interface Extent {
  /** The index after the hunk's last line. */
  end: number;
  matchesCounts: boolean;
  /** The first line after the hunk that was left as prose but may be a change. */
  doubtful: number | undefined;
}

/**
 * Where the hunk whose body begins at `start` ends. Its counts decide when they fit, since a
 * body can hold lines that look like headers; otherwise the look of the lines does.
 */
export function findHunkExtent(
  lines: readonly string[],
  start: number,
  counts: Counts | undefined,
  underGitHeader: boolean,
): Extent {
  let counted = counts && findEndByCounts(lines, start, counts);
  if (counted !== undefined && !underGitHeader && endsInNextHeader(lines, start, counted)) {
    counted = undefined;
  }
  const from = counted ?? start;
  let limit = from;
  // After a complete hunk, an unmarked line is prose. Inside one, it is context that lost its space.
  while (!isBoundary(lines, limit) && (counted === undefined || isBody(readLine(lines, limit)))) {
    limit++;
  }
  const end = findEndByLineStarts(lines, from, limit, counted !== undefined);
  const left = lines.slice(end, limit).findIndex((line) => /^[-+] \S/.test(line));
  return { end, matchesCounts: end === counted, doubtful: left < 0 ? undefined : end + left };
}

/** Editors trim a context line's leading space, and web pages turn it into a no-break space. */
function isBody(line: string): boolean {
  return line === "" || "+- \u00a0\\".includes(line.charAt(0));
}

function findEndByCounts(
  lines: readonly string[],
  start: number,
  counts: Counts,
): number | undefined {
  let [oldLeft, newLeft, index] = [counts.old, counts.new, start];
  for (; oldLeft > 0 || newLeft > 0; index++) {
    const line = readLine(lines, index);
    if (index >= lines.length || !isBody(line)) return undefined;
    if (line.startsWith("\\")) continue;
    if (!line.startsWith("+")) oldLeft--;
    if (!line.startsWith("-")) newLeft--;
    if (oldLeft < 0 || newLeft < 0) return undefined;
  }
  return readLine(lines, index).startsWith("\\ ") ? index + 1 : index;
}

/** Counts that are slightly too high would take the next file's `---` and `+++` as changed lines. */
function endsInNextHeader(lines: readonly string[], start: number, end: number): boolean {
  return [end - 2, end - 1].some(
    (index) =>
      index >= start && namesOneFile(lines, index) && isHunkHeader(readLine(lines, index + 2)),
  );
}

function findEndByLineStarts(
  lines: readonly string[],
  from: number,
  limit: number,
  complete: boolean,
): number {
  const rest = Array.from({ length: limit - from }, (_, offset) => readLine(lines, from + offset));
  const next = readLine(lines, limit);
  // No prose stands between two hunks of a file, or inside a fence.
  const enclosed = (isHunkHeader(next) || isClosingFence(next)) && rest.every(isBody);
  const last = rest.findLastIndex((line) => isChange(line) && (enclosed || !mayBeProse(line)));
  if (last < 0 && complete) return from;
  let length = last + 1;
  while (rest[length] && isBody(rest[length] ?? "")) length++;
  return from + length;
}
