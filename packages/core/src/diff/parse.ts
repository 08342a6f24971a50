import { InputError } from "../errors.ts";
import type { SettingNames } from "../problem.ts";
import { assemble, type Scan } from "./assemble.ts";
import { describeCut, endsEarly, endsInFileOpener } from "./cut.ts";
import { lacksOnlyBlankContext } from "./cut-hunk.ts";
import { type FileHeader, readFileHeader } from "./file-header.ts";
import { type ReadHunk, readHunk } from "./hunk.ts";
import {
  isChange,
  isHunkHeader,
  isNamePair,
  isSignature,
  mayBeProse,
  startsMail,
} from "./landmarks.ts";
import { DiffTooLargeError, MAX_DIFF_BYTES } from "./limit.ts";
import { readLine, splitDiffLines } from "./lines.ts";
import type { FileDiff, ParsedDiff } from "./model.ts";
import { isChanged } from "./sides.ts";

const MAX_WARNINGS = 20;
const UNREAD_CURE = "Put it in a hunk, or remove it if it is no part of the change.";
const COMBINED = /^(?:diff --(?:cc|combined) |@@@+ -\d|\* Unmerged path )/;
const UNCOMPARED = /^(?:Only in .+: |File .{1,4096} is a [a-z ]{1,30} while file )/;
/** A hunk in a form that isn't read: indented among unindented ones, or of a context diff. */
const FOREIGN_HUNK = /^(?:[ \t>]{1,40}@@ -\d|\*{15}(?: |$))/;

/**
 * Reads a unified diff, alone or among prose. What is damaged but readable gets a warning, and
 * what is missing or can't be read is among the `gaps` too.
 *
 * @throws InputError when the text is too large, holds no diff, or can't be read as one change.
 */
export function parseDiff(text: string, names?: SettingNames): ParsedDiff {
  if (Buffer.byteLength(text) > MAX_DIFF_BYTES) throw new DiffTooLargeError();
  if (text.trim() === "") return { files: [], warnings: [] };
  const found = scan(splitDiffLines(text), /[\r\n]/.test(text.slice(-1)), names);
  if (found.sections.length === 0) {
    throw new InputError(
      "The input holds no unified diff. Make one with `git diff` or `diff -ruN OLD NEW`.",
    );
  }
  const { files, warnings } = assemble(found);
  const gaps = limitWarnings([...new Set(found.gaps)]);
  return {
    files,
    warnings: [...gaps, ...limitWarnings(warnings)],
    ...(gaps.length > 0 && { gaps }),
  };
}

function limitWarnings(faults: string[]): string[] {
  const more = faults.length - MAX_WARNINGS;
  if (more <= 0) return faults;
  return [...faults.slice(0, MAX_WARNINGS), `The diff has ${more} more faults like these.`];
}

interface FaultyHunk extends ReadHunk {
  section: FileHeader;
  index: number;
}

function scan(
  lines: readonly string[],
  endsWithLineFeed: boolean,
  names: SettingNames | undefined,
): Scan {
  const found: Scan = { sections: [], uncompared: [], warnings: [], gaps: [] };
  const strays: number[] = [];
  const faulty: FaultyHunk[] = [];
  let spacesWereTrimmed = false;
  /** The index after the last line that was read as part of a file. */
  let readUntil = 0;
  /** The file that a hunk here would belong to. */
  let open: FileHeader | undefined;
  let [index, mail] = [0, 0];
  while (index < lines.length) {
    const line = readLine(lines, index);
    if (COMBINED.test(line)) {
      throw new InputError(
        "The input is a combined (merge) diff, which compares several parents at once. Get a " +
          "plain diff against one parent: `git diff HEAD` during a merge, or " +
          "`git diff MERGE^ MERGE` for a merge commit.",
      );
    }
    // Half of such a line would name a file that doesn't exist.
    if (!endsWithLineFeed && found.sections.length > 0 && endsInFileOpener(lines, index)) break;
    const header = readFileHeader(lines, index);
    if (header) {
      if (header.file.path === "") throw noFileNamed(index);
      if (found.sections.length === 0 && isRestOfHunk(lines.slice(0, index))) strays.push(1);
      found.sections.push({ ...header, mail });
      open = header;
      index = readUntil = header.end;
    } else if (open && startsHunk(lines, index, open)) {
      const read = readHunk(lines, index, open.fromGit);
      const changes = read.hunk.lines.some(isChanged);
      if (changes) open.file.hunks.push(read.hunk);
      if (!changes || read.fault || read.doubtful) faulty.push({ ...read, section: open, index });
      spacesWereTrimmed ||= read.trimmed;
      index = readUntil = Math.max(read.end, index + 1);
    } else {
      if (/^@@ -\d/.test(line)) throw noFileNamed(index);
      if (startsMail(line)) mail++;
      if (startsMail(line) || /^commit [\da-f]{7}/.test(line) || isSignature(lines, index))
        open = undefined;
      else if (UNCOMPARED.test(line)) found.uncompared.push(line);
      else if (FOREIGN_HUNK.test(line) || (open && isCertainChange(line))) strays.push(index + 1);
      index++;
    }
  }
  for (const hunk of faulty) noteFaults(hunk, lines, spacesWereTrimmed, found);
  const last = found.sections.at(-1);
  const early = last && endsEarly({ lines, endsWithLineFeed, readUntil }, found.sections);
  if (early === "in a file" && last) last.file.cut = true;
  for (const { file, promisesHunks } of found.sections) {
    if (promisesHunks && file.hunks.length === 0) file.cut = true;
    if (file.cut) found.gaps.push(describeCut(`in ${file.path}`, names));
  }
  if (early === "after a file" && last && !last.file.cut) {
    found.gaps.push(describeCut(`after ${last.file.path}`, names));
  }
  if (strays.length > 0) {
    found.gaps.push(
      `Text that looks like changes stands outside any hunk and was not read, from line ${strays[0]} (${strays.length} in all). ${UNREAD_CURE}`,
    );
  }
  return found;
}

/** A short hunk means a cut in a tool's diff, but only a miscount in a handwritten one. */
function noteFaults(
  read: FaultyHunk,
  lines: readonly string[],
  spacesWereTrimmed: boolean,
  { warnings, gaps }: Scan,
): void {
  const { section, index, hunk, end, fault, numbered, missing, doubtful } = read;
  const subject = `${section.file.path}: the hunk at line ${index + 1} of the diff`;
  const lacksLines = missing && !lacksOnlyBlankContext(section, hunk, missing, spacesWereTrimmed);
  if (section.fromTool && (lacksLines || (!numbered && hunk.lines.length === 0))) {
    section.file.cut = true;
  } else if (!hunk.lines.some(isChanged)) {
    warnings.push(`${subject} has no line that starts with + or -.`);
  } else if (fault) {
    warnings.push(`${subject} ${fault}${numbered ? ". It was read as it stands" : ""}.`);
  }
  if (doubtful === undefined) return;
  const list = `${subject} is followed by a list at line ${doubtful + 1}, which was not read as changes.`;
  const isProse = section.fromTool && !fault && readLine(lines, end) === "";
  if (isProse) warnings.push(list);
  else gaps.push(`${list} ${UNREAD_CURE}`);
}

/** Whether the lines before the first header end a hunk, so that the diff lost its start. */
function isRestOfHunk(lines: readonly string[]): boolean {
  return (
    lines.slice(1).every((line) => /^(?:[-+ \\]|\r?$)/.test(line)) && lines.some(isCertainChange)
  );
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

/** A handwritten diff may have no `@@` line between its file names and its lines. */
function startsHunk(lines: readonly string[], index: number, open: FileHeader): boolean {
  const line = readLine(lines, index);
  if (isHunkHeader(line)) return true;
  return index === open.end && isNamePair(lines, index - 2) && /^[-+ ]/.test(line);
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
