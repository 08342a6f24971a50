import { isNamePair } from "./landmarks.ts";
import { readLine } from "./lines.ts";
import type { FileDiff } from "./model.ts";
import {
  findSharedPath,
  type Names,
  parseNameLine,
  type Side,
  splitNames,
  stripPrefixes,
  unquote,
} from "./paths.ts";

const GIT_FIELD =
  /^(old mode|new mode|deleted file mode|new file mode|(?:copy|rename) (?:from|to)|(?:dis)?similarity index|index) /;
/** The object names of no file and of an empty one, in SHA-1 and SHA-256. */
const NO_CONTENT = /^(?:0{7,}$|e69de29|473a0f4)/;
export const SUBMODULE_MODE = "160000";

export interface FileHeader {
  file: FileDiff;
  start: number;
  end: number;
  fromGit: boolean;
  /** It has object names, timestamps or revisions, which nobody types. So its counts are right. */
  fromTool: boolean;
  /** Git's object names for the old and the new content, usually shortened. */
  blobs?: Names | undefined;
  /** The header says that the content changed, so a hunk should follow. */
  promisesHunks: boolean;
  /** The two compared folders, when the names show them. */
  prefixes?: Names;
}

export function fileDiff(path: string, fields: Partial<FileDiff> = {}): FileDiff {
  return {
    path,
    previousPath: null,
    change: "modified",
    oldMode: null,
    newMode: null,
    binary: false,
    additions: 0,
    deletions: 0,
    hunks: [],
    ...fields,
  };
}

/** Reads the header of the file that starts at `index`, if one does. */
export function readFileHeader(lines: readonly string[], index: number): FileHeader | undefined {
  const line = readLine(lines, index);
  if (line.startsWith("diff --git ")) return readGitHeader(lines, index);
  if (isNamePair(lines, index)) return readPlainHeader(lines, index);
  const header = {
    start: index,
    end: index + 1,
    fromGit: false,
    fromTool: true,
    promisesHunks: false,
  };

  const compared = /^(?:Binary files|Files|Symbolic links) (.+) differ$/.exec(line)?.[1];
  if (compared?.includes(" and ")) {
    const { path, prefixes } = stripPrefixes(splitNames(compared, " and "));
    return { ...header, file: fileDiff(path, { binary: true }), prefixes };
  }
  const path =
    /^Binary file (.+) has changed$/.exec(line)?.[1] ?? readSubversionBinary(lines, index);
  if (path) return { ...header, file: fileDiff(path, { binary: true }) };
  const submodule = readSubmoduleSummary(line);
  return submodule && { ...header, file: submodule };
}

function readGitHeader(lines: readonly string[], index: number): FileHeader {
  const fields = new Map<string, string>();
  let end = index + 1;
  for (; ; end++) {
    const line = readLine(lines, end);
    const name = GIT_FIELD.exec(line)?.[1];
    if (!name) break;
    fields.set(name, line.slice(name.length + 1));
  }
  const sides = isNamePair(lines, end) ? readNameLines(lines, end) : undefined;
  const binary = /^(?:Binary files? |GIT binary patch)/.test(readLine(lines, end));
  end += sides ? 2 : binary ? 1 : 0;

  const source = fields.get("rename from") ?? fields.get("copy from");
  const target = fields.get("rename to") ?? fields.get("copy to");
  const { path, previousPath } =
    source && target
      ? { path: unquote(target), previousPath: unquote(source) }
      : stripPrefixes(splitGitNames(readLine(lines, index).slice("diff --git ".length), sides));

  const sharedMode = fields.get("index")?.split(" ")[1];
  const readMode = (field: string, whole: string): string | null =>
    (fields.get(field) ?? fields.get(whole) ?? sharedMode)?.trim() ?? null;
  const oldMode = readMode("old mode", "deleted file mode");
  const newMode = readMode("new mode", "new file mode");
  const added = fields.has("new file mode") || sides?.[0].name === null;
  const deleted = fields.has("deleted file mode") || sides?.[1].name === null;
  const change = fields.has("copy to") ? "copied" : classifyChange(added, deleted, previousPath);
  const [, oldBlob, newBlob] =
    /^([\da-f]{4,})\.\.([\da-f]{4,})/.exec(fields.get("index") ?? "") ?? [];
  const blobs = oldBlob && newBlob ? ([oldBlob, newBlob] as const) : undefined;
  return {
    file: fileDiff(path, { previousPath, change, oldMode, newMode, binary }),
    start: index,
    end,
    fromGit: true,
    // Git leaves the object names out only when the content is the same.
    fromTool: blobs !== undefined || sides === undefined,
    blobs,
    promisesHunks: !binary && (sides !== undefined || !provesSameContent(fields)),
  };
}

function provesSameContent(fields: Map<string, string>): boolean {
  const objects = fields.get("index")?.split(" ")[0]?.split("..");
  if (objects) return objects.length === 2 && objects.every((name) => NO_CONTENT.test(name));
  const similarity = fields.get("similarity index");
  const moved = fields.has("rename to") || fields.has("copy to");
  if (similarity) return similarity.trim() === "100%" && moved;
  return moved || /^\d{6}/.test(fields.get("new mode") ?? "");
}

/** When the two names differ and hold spaces, only the lines below tell where one ends. */
function splitGitNames(text: string, sides: [Side, Side] | undefined): Names {
  const exact = splitNames(text, " ");
  // Copying from a terminal pads each line with spaces.
  const names = findSharedPath(exact) === "" ? splitNames(text.trimEnd(), " ") : exact;
  const [before, after] = [sides?.[0].name, sides?.[1].name];
  return before && after && findSharedPath(names) === "" ? [before, after] : names;
}

function readPlainHeader(lines: readonly string[], index: number): FileHeader {
  const [before, after] = readNameLines(lines, index);
  const fromTool = before.labelled && after.labelled;
  const header = { start: index, end: index + 2, fromGit: false, fromTool, promisesHunks: true };
  if (before.name === null || after.name === null) {
    const path = after.name?.replace(/^b\//, "") ?? before.name?.replace(/^a\//, "") ?? "";
    return { ...header, file: fileDiff(path, { change: before.absent ? "added" : "deleted" }) };
  }
  const { path, previousPath, prefixes } = stripPrefixes([before.name, after.name]);
  // Reproducible builds date every file 1970, so that date on both sides says nothing.
  const [added, deleted] = [before.absent && !after.absent, after.absent && !before.absent];
  const change = classifyChange(added, deleted, previousPath);
  return { ...header, file: fileDiff(path, { previousPath, change }), prefixes };
}

function readNameLines(lines: readonly string[], index: number): [Side, Side] {
  return [parseNameLine(readLine(lines, index)), parseNameLine(readLine(lines, index + 1))];
}

function classifyChange(added: boolean, deleted: boolean, from: string | null): FileDiff["change"] {
  if (added) return "added";
  if (deleted) return "deleted";
  return from === null ? "modified" : "renamed";
}

/** Subversion names a file whose content it doesn't show by an `Index:` line alone. */
function readSubversionBinary(lines: readonly string[], index: number): string | undefined {
  const path = /^Index: (.+?)(?: \((?:added|deleted)\))?$/.exec(readLine(lines, index))?.[1];
  if (!path || !readLine(lines, index + 1).startsWith("=====")) return undefined;
  const shown = /^(?:--- |diff |RCS file: )/.test(readLine(lines, index + 2));
  return shown ? undefined : path;
}

/** What `git diff --submodule` prints in place of a hunk, turned back into that hunk. */
function readSubmoduleSummary(line: string): FileDiff | undefined {
  const match = /^Submodule (.+) ([\da-f]{7,64})\.{2,3}([\da-f]{7,64})(?::| \([a-z ]{1,30}\):?)$/;
  const [, path, before = "", after = ""] = match.exec(line) ?? [];
  if (!path) return undefined;
  const [added, deleted] = [/^0+$/.test(before), /^0+$/.test(after)];
  const lines = [
    { kind: "deleted", text: `Subproject commit ${before}`, oldLine: 1, newLine: null } as const,
    { kind: "added", text: `Subproject commit ${after}`, oldLine: null, newLine: 1 } as const,
  ].slice(added ? 1 : 0, deleted ? 1 : 2);
  return fileDiff(path, {
    change: classifyChange(added, deleted, null),
    oldMode: added ? null : SUBMODULE_MODE,
    newMode: deleted ? null : SUBMODULE_MODE,
    hunks: [{ section: "", oldStart: 1, newStart: 1, lines }],
  });
}
