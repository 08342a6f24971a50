import { InputError } from "../errors.ts";
import { type FileHeader, fileDiff } from "./file-header.ts";
import type { DiffLine, FileDiff, ParsedDiff } from "./model.ts";
import type { Names } from "./paths.ts";

/** What one pass over the input found. */
export interface Scan {
  sections: FileHeader[];
  /** The lines in which GNU diff names a file that it doesn't compare. */
  uncompared: string[];
  warnings: string[];
}

/** One entry per path. A file whose content is missing is marked, so it can't pass as read. */
export function assemble({ sections, uncompared, warnings }: Scan): ParsedDiff {
  const files = new Map<string, FileDiff>();
  const notes: string[] = [];
  for (const { file, promisesHunks } of sections) {
    const missing = promisesHunks && file.hunks.length === 0;
    if (missing) {
      notes.push(
        `${file.path}: the diff shows no changed line for it, and may have been cut short.`,
      );
    }
    const earlier = files.get(file.path);
    const marked = { ...file, binary: file.binary || missing };
    files.set(file.path, earlier ? joined(earlier, marked) : marked);
  }

  const folders = sections.find(
    ({ prefixes }) => prefixes && prefixes[0] !== prefixes[1],
  )?.prefixes;
  for (const line of uncompared) {
    const file = folders && uncomparedFile(line, folders);
    if (!file || files.has(file.path)) continue;
    files.set(file.path, file);
    notes.push(
      `${file.path}: the diff names it without its content. Use \`diff -ruN\` to show it.`,
    );
  }
  return { files: Array.from(files.values(), counted), warnings: warnings.concat(notes) };
}

/** Git prints a change of type, such as file to symlink, as a deletion and then an addition. */
function joined(first: FileDiff, second: FileDiff): FileDiff {
  const typeChanged = first.oldMode?.slice(0, 2) !== second.newMode?.slice(0, 2);
  if (first.change !== "deleted" || second.change !== "added" || !typeChanged) {
    throw new InputError(
      `The diff changes ${first.path} more than once, as a series of commits does, so its line ` +
        "numbers don't describe one change. Make a single diff with `git diff BASE...HEAD`, " +
        "or review the repository with --base and --head.",
    );
  }
  return {
    ...first,
    change: "modified",
    newMode: second.newMode,
    binary: first.binary || second.binary,
    hunks: first.hunks.concat(second.hunks),
  };
}

/** Undefined for a line outside both compared folders, which is prose that starts the same way. */
function uncomparedFile(line: string, [before, after]: Names): FileDiff | undefined {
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

function counted(file: FileDiff): FileDiff {
  const totals: Record<DiffLine["kind"], number> = { added: 0, deleted: 0, context: 0 };
  for (const hunk of file.hunks) for (const line of hunk.lines) totals[line.kind]++;
  return { ...file, additions: totals.added, deletions: totals.deleted };
}
