import { InputError } from "../errors.ts";
import { phrase, setting } from "../problem.ts";
import { compose } from "./compose.ts";
import { type FileHeader, fileDiff } from "./file-header.ts";
import type { DiffLine, FileDiff, ParsedDiff } from "./model.ts";
import type { Names } from "./paths.ts";

/** Combining two changes copies the file's hunks, so without a limit the cost would be quadratic. */
const MAX_CHANGES_PER_FILE = 100;

export interface Section extends FileHeader {
  /** Which mail of a series holds it. A series is the only input whose order is known. */
  mail: number;
}

/** What one pass over the input found. */
export interface Scan {
  sections: Section[];
  /** The lines in which GNU diff names a file that it doesn't compare. */
  uncompared: string[];
  warnings: string[];
  /** What the input lacks or holds unread, each with its cure. */
  gaps: string[];
}

interface Entry {
  file: FileDiff;
  mail: number;
  changes: number;
}

/** One entry per path. A file whose content is missing is marked, so it can't pass as read. */
export function assemble({ sections, uncompared, warnings }: Scan): ParsedDiff {
  const entries = new Map<string, Entry>();
  const notes: string[] = [];
  for (const { file, mail, promisesHunks } of sections) {
    const missing = promisesHunks && file.hunks.length === 0;
    const earlier = file.cut && entries.get(file.path);
    // A part of a change may not follow from the mail before it, as the whole would.
    if (earlier && !compose(earlier.file, file)) earlier.file.cut = true;
    else addFileChange(entries, { ...file, binary: file.binary || missing }, mail);
  }

  const folders = sections.find(({ prefixes }) => prefixes?.[0] !== prefixes?.[1])?.prefixes;
  for (const line of uncompared) {
    const file = folders && readUncomparedFile(line, folders);
    if (!file || entries.has(file.path)) continue;
    addFileChange(entries, file, 0);
    notes.push(
      `${file.path}: the diff names it without its content. Use \`diff -ruN\` to show it.`,
    );
  }
  const files = Array.from(entries.values(), ({ file }) => withLineCounts(file));
  return { files, warnings: warnings.concat(notes) };
}

/** Adds a file's change, composed with what earlier mails did to the same file. */
function addFileChange(entries: Map<string, Entry>, file: FileDiff, mail: number): void {
  const source = file.change === "renamed" ? entries.get(file.previousPath ?? "") : undefined;
  const earlier = source && source.mail < mail ? source : entries.get(file.path);
  if (!earlier) {
    entries.set(file.path, { file, mail, changes: 1 });
    return;
  }
  const ordered = earlier.mail < mail || isTypeChange(earlier.file, file);
  const net = ordered && earlier.changes < MAX_CHANGES_PER_FILE && compose(earlier.file, file);
  if (net && net.path !== earlier.file.path) entries.delete(earlier.file.path);
  if (!net || (net.path !== earlier.file.path && entries.has(net.path))) {
    throw new InputError(
      `The diff changes ${file.path} more than once, in ways that can't be joined into one change.`,
      {
        remedy: phrase`Make a single diff with \`git diff BASE...HEAD\`, or review the repository with ${setting.base} and ${setting.head}.`,
      },
    );
  }
  const neverExisted = net.change === "deleted" && /added|copied/.test(earlier.file.change);
  if (!net.cut && (neverExisted || changesNothing(net))) entries.delete(net.path);
  else entries.set(net.path, { file: net, mail, changes: earlier.changes + 1 });
}

/** Git prints a change of type, such as file to symlink, as a deletion and then an addition. */
function isTypeChange(first: FileDiff, second: FileDiff): boolean {
  const typesDiffer = first.oldMode?.slice(0, 2) !== second.newMode?.slice(0, 2);
  return first.change === "deleted" && second.change === "added" && typesDiffer;
}

function changesNothing({ change, hunks, binary, oldMode, newMode }: FileDiff): boolean {
  return change === "modified" && hunks.length === 0 && !binary && oldMode === newMode;
}

/** Undefined for a line outside both compared folders, which is prose that starts the same way. */
function readUncomparedFile(line: string, [before, after]: Names): FileDiff | undefined {
  const onOneSide = line.startsWith("Only in ");
  const name = onOneSide
    ? line.slice("Only in ".length).replace(/\/?: /, "/")
    : line.slice("File ".length, line.indexOf(" is a "));
  const folder = [before, after]
    .sort((a, b) => b.length - a.length)
    .find((prefix) => name.startsWith(prefix));
  if (folder === undefined) return undefined;
  const change = onOneSide ? (folder === before ? "deleted" : "added") : "modified";
  return fileDiff(name.slice(folder.length), { change, binary: true });
}

export function withLineCounts(file: FileDiff): FileDiff {
  const totals: Record<DiffLine["kind"], number> = { added: 0, deleted: 0, context: 0 };
  for (const hunk of file.hunks) for (const line of hunk.lines) totals[line.kind]++;
  return { ...file, additions: totals.added, deletions: totals.deleted };
}
