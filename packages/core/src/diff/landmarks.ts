import { lineAt } from "./lines.ts";
import { pathsOf, sideOf } from "./paths.ts";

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
  return lineAt(lines, index).startsWith("--- ") && lineAt(lines, index + 1).startsWith("+++ ");
}

/** A pair of names that a deleted `-- x` and an added `++ y` are unlikely to spell by chance. */
export function namesOneFile(lines: readonly string[], index: number): boolean {
  if (!isNamePair(lines, index)) return false;
  const before = sideOf(lineAt(lines, index)).name;
  const after = sideOf(lineAt(lines, index + 1)).name;
  if (before === null || after === null) return true;
  return before === after || pathsOf([before, after]).prefixes[1] !== "";
}

/** A mail's `-- ` line. Text follows it, where a deleted `- ` has more of the hunk. */
export function isSignature(lines: readonly string[], index: number): boolean {
  return /^-- *$/.test(lineAt(lines, index)) && /^[^-+ @\\]/.test(lineAt(lines, index + 1));
}

/** Whether no hunk can go on at `index`, whatever its counts say. */
export function isBoundary(lines: readonly string[], index: number): boolean {
  const line = lineAt(lines, index);
  return (
    index >= lines.length ||
    isHunkHeader(line) ||
    FENCE.test(line) ||
    OPENER.test(line) ||
    isSignature(lines, index) ||
    namesOneFile(lines, index) ||
    (isNamePair(lines, index) && isHunkHeader(lineAt(lines, index + 2)))
  );
}
