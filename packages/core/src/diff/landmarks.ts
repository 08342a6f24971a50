import { readLine } from "./lines.ts";
import { parseNameLine, stripPrefixes } from "./paths.ts";

const FENCE = /^(?:```|~~~)/;
/** The lines with which git, GNU diff, Subversion and Mercurial start a file or a commit. */
const OPENER =
  /^(?:diff -|Index: |Only in |Binary files? |Submodule |Property changes on: |\* Unmerged path |# HG changeset|(?:From|commit) [\da-f]{7})/;

export function isHunkHeader(line: string): boolean {
  return /^@@+(?:[ -]|$)/.test(line);
}

export function startsMail(line: string): boolean {
  return /^(?:From [\da-f]{40}|# HG changeset patch)/.test(line);
}

export function isChange(line: string): boolean {
  return line.startsWith("+") || line.startsWith("-");
}

/** A list item or a rule: it starts like a changed line, but prose has those too. */
export function mayBeProse(line: string): boolean {
  return /^[-+] \S/.test(line) || /^---+\s*$/.test(line);
}

export function isClosingFence(line: string): boolean {
  return /^(?:```+|~~~+)\s*$/.test(line);
}

export function isNamePair(lines: readonly string[], index: number): boolean {
  return readLine(lines, index).startsWith("--- ") && readLine(lines, index + 1).startsWith("+++ ");
}

/** Whether a `---` and a `+++` line name the same file, and so are a header and not changed lines. */
export function namesOneFile(lines: readonly string[], index: number): boolean {
  if (!isNamePair(lines, index)) return false;
  const before = parseNameLine(readLine(lines, index)).name;
  const after = parseNameLine(readLine(lines, index + 1)).name;
  if (before === null || after === null) return true;
  return before === after || stripPrefixes([before, after]).prefixes[1] !== "";
}

/** A mail's `-- ` line is followed by prose, but a deleted `- ` by more of the hunk. */
export function isSignature(lines: readonly string[], index: number): boolean {
  return /^-- *$/.test(readLine(lines, index)) && /^[^-+ @\\]/.test(readLine(lines, index + 1));
}

/** Whether no hunk can go on at `index`, whatever its counts say. */
export function isBoundary(lines: readonly string[], index: number): boolean {
  const line = readLine(lines, index);
  return (
    index >= lines.length ||
    isHunkHeader(line) ||
    FENCE.test(line) ||
    OPENER.test(line) ||
    isSignature(lines, index) ||
    namesOneFile(lines, index) ||
    (isNamePair(lines, index) && isHunkHeader(readLine(lines, index + 2)))
  );
}
