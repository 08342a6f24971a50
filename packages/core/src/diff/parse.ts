import { InputError } from "../errors.ts";
import { assemble, type Scan } from "./assemble.ts";
import { type FileHeader, readFileHeader } from "./file-header.ts";
import { readHunk } from "./hunk.ts";
import { isChange, isHunkHeader, isNamePair, isSignature, mayBeProse } from "./landmarks.ts";
import { DiffTooLargeError, MAX_DIFF_BYTES } from "./limit.ts";
import { lineAt, linesOf } from "./lines.ts";
import type { FileDiff, ParsedDiff } from "./model.ts";

const MAX_WARNINGS = 20;
const COMBINED = /^(?:diff --(?:cc|combined) |@@@+ -\d|\* Unmerged path )/;
const MAIL = /^(?:From [\da-f]{40}|# HG changeset patch)/;
const UNCOMPARED = /^(?:Only in .+: |File .{1,4096} is a [a-z ]{1,30} while file )/;
/** A hunk in a form that isn't read: indented among unindented ones, or of a context diff. */
const FOREIGN_HUNK = /^(?:[ \t>]{1,40}@@ -\d|\*{15}(?: |$))/;

/**
 * Reads a unified diff, alone or among prose. What is damaged but readable gets a warning.
 *
 * @throws InputError when the text is too large, holds no diff, or can't be read as one change.
 */
export function parseDiff(text: string): ParsedDiff {
  if (Buffer.byteLength(text) > MAX_DIFF_BYTES) throw new DiffTooLargeError();
  if (text.trim() === "") return { files: [], warnings: [] };
  const found = scan(linesOf(text));
  if (found.sections.length === 0) {
    throw new InputError(
      "The input holds no unified diff. Make one with `git diff` or `diff -ruN OLD NEW`.",
    );
  }
  const { files, warnings } = assemble(found);
  const more = warnings.splice(MAX_WARNINGS).length;
  if (more > 0) warnings.push(`The diff has ${more} more faults like these.`);
  return { files, warnings };
}

function scan(lines: readonly string[]): Scan {
  const found: Scan = { sections: [], uncompared: [], warnings: [] };
  const strays: number[] = [];
  /** The file that a hunk here would belong to. */
  let open: FileHeader | undefined;
  let [index, mail] = [0, 0];
  while (index < lines.length) {
    const line = lineAt(lines, index);
    if (COMBINED.test(line)) {
      throw new InputError(
        "The input is a combined (merge) diff, which compares several parents at once. Get a " +
          "plain diff against one parent: `git diff HEAD` during a merge, or " +
          "`git diff MERGE^ MERGE` for a merge commit.",
      );
    }
    const header = readFileHeader(lines, index);
    if (header) {
      if (header.file.path === "") throw noFileNamed(index);
      found.sections.push({ ...header, mail });
      open = header;
      index = header.end;
    } else if (open && startsHunk(lines, index, open)) {
      index = addHunk(lines, index, open, found.warnings);
    } else {
      if (/^@@ -\d/.test(line)) throw noFileNamed(index);
      if (MAIL.test(line)) mail++;
      if (MAIL.test(line) || /^commit [\da-f]{7}/.test(line) || isSignature(lines, index))
        open = undefined;
      else if (UNCOMPARED.test(line)) found.uncompared.push(line);
      else if (FOREIGN_HUNK.test(line) || (open && isCertainChange(line))) strays.push(index + 1);
      index++;
    }
  }
  if (strays.length > 0) {
    found.warnings.unshift(
      `Text that looks like changes stands outside any hunk and was not read, from line ${strays[0]} (${strays.length} in all).`,
    );
  }
  return found;
}

function noFileNamed(index: number): InputError {
  return new InputError(
    `The change at line ${index + 1} names no file. Start it with the lines \`--- a/PATH\` and ` +
      "`+++ b/PATH`.",
  );
}

function isCertainChange(line: string): boolean {
  return isChange(line) && !mayBeProse(line);
}

/** A typed diff may go from its file names straight to its lines. */
function startsHunk(lines: readonly string[], index: number, open: FileHeader): boolean {
  const line = lineAt(lines, index);
  if (isHunkHeader(line)) return true;
  return index === open.end && isNamePair(lines, index - 2) && /^[-+ ]/.test(line);
}

/** Returns the index after the hunk. */
function addHunk(
  lines: readonly string[],
  index: number,
  { file, fromGit }: FileHeader,
  warnings: string[],
): number {
  const { hunk, end, faults } = readHunk(lines, index, fromGit);
  if (hunk.lines.some((line) => line.kind !== "context")) file.hunks.push(hunk);
  else faults.push("has no line that starts with + or -");
  for (const fault of faults) {
    warnings.push(`${file.path}: the hunk at line ${index + 1} of the diff ${fault}.`);
  }
  return Math.max(end, index + 1);
}

/** The files of a text that may or may not hold a diff. */
export function filesIn(text: string): FileDiff[] {
  try {
    return parseDiff(text).files;
  } catch (error) {
    if (error instanceof InputError) return [];
    throw error;
  }
}
