import { type FileCoverage, InputError, isKnownBinary } from "@revtrace/core";
import type { Tree } from "../change.ts";
import { type ForgeDiff, type ForgeFile, splitSections } from "./forge-diff.ts";

export interface CompletedDiff {
  diff: string;
  /** The changed files that `diff` lacks. */
  unread: Omit<FileCoverage, "coverage">[];
}

/** Null where the host has too many files to list. */
export type Trees = Record<"base" | "head", Tree | null>;

const EMPTY_BLOB = /^(?:e69de29bb2d1d643|473a0f4c3be8a936)/;
/** What becomes of a byte that isn't UTF-8 on its way through the API. */
const LOST_BYTE = "\uFFFD";

const agree = (one: string, other: string): boolean =>
  one.startsWith(other) || other.startsWith(one);

/**
 * Git says which files changed, and how: the host may pair renames differently, or have shown a head
 * that came and went. Its hunks are kept where they fit, as those are the lines that take comments.
 */
export function completeFromGit({ files }: ForgeDiff, gitDiff: string): CompletedDiff {
  const toKey = (file: ForgeFile): string => `${file.change}\0${file.previousPath}\0${file.path}`;
  const usable = files.filter(({ hunks, blob }) => hunks && blob && !hunks.includes(LOST_BYTE));
  const byKey = new Map(usable.map((file) => [toKey(file), file]));
  const sections = splitSections(gitDiff).map((file) => {
    const shown = byKey.get(toKey(file));
    return file.header + (file.hunks && shown && agree(shown.blob, file.blob) ? shown : file).hunks;
  });
  return { diff: sections.join(""), unread: [] };
}

/** Without git. The trees give file modes, confirm that the hunks are the head's, and reveal unlisted files. */
export function completeFromTrees(diff: ForgeDiff, trees: Trees): CompletedDiff {
  const { files, complete, shownBy } = diff;
  const sections: string[] = [];
  const unread: CompletedDiff["unread"] = [];
  const canCompare = trees.base !== null && trees.head !== null;
  for (const file of files) {
    const { path, previousPath, additions, deletions, header, hunks } = file;
    const asShown = header !== null && (hunks !== "" || !canCompare);
    const section = asShown ? header + hunks : renderSection(file, trees);
    const reason = `${shownBy} did not give its diff, and git could not supply it.`;
    if (section !== undefined && fitsHead(file, trees)) sections.push(section);
    else unread.push({ path, previousPath, additions, deletions, reason });
  }
  const reason = `${shownBy} did not list it among the changed files, and git could not supply it.`;
  for (const path of complete && !canCompare ? [] : findUnlistedPaths(diff, trees)) {
    unread.push({ path, previousPath: null, additions: 0, deletions: 0, reason });
  }
  return { diff: sections.join(""), unread };
}

function fitsHead({ path, change, hunks, blob }: ForgeFile, { base, head }: Trees): boolean {
  if (!head) return true;
  const after = head.get(path);
  // A file that becomes a symlink, or the reverse, is shown as deleted and then added.
  if (change === "deleted")
    return after?.mode.slice(0, 2) !== base?.get(path)?.mode.slice(0, 2) || !after;
  return after !== undefined && (hunks === "" || agree(after.sha, blob));
}

function findUnlistedPaths({ files, shownBy }: ForgeDiff, { base, head }: Trees): string[] {
  if (!base || !head) {
    throw new InputError(
      `${shownBy} lists neither all of this change's files nor all of the repository's. Run revtrace in a clone that has the change's commits.`,
    );
  }
  const listed = new Set(files.flatMap((f) => [f.path, f.change === "renamed" && f.previousPath]));
  return [...new Set([...head.keys(), ...base.keys()])].filter((path) => {
    const [before, after] = [base.get(path), head.get(path)];
    return !listed.has(path) && (before?.sha !== after?.sha || before?.mode !== after?.mode);
  });
}

/** The file as git would print it. Undefined when its content changed in a way that isn't shown. */
function renderSection(file: ForgeFile, trees: Trees): string | undefined {
  const { path, change, hunks } = file;
  const from = file.previousPath ?? path;
  const [before, after] = [trees.base?.get(from), trees.head?.get(path)];
  const [oldName, newName] = [quote(`a/${from}`), quote(`b/${path}`)];
  const lines = [`diff --git ${oldName} ${newName}`];
  if (change === "added") lines.push(`new file mode ${after?.mode ?? "100644"}`);
  else if (change === "deleted") lines.push(`deleted file mode ${before?.mode ?? "100644"}`);
  else if (before && after && before.mode !== after.mode) {
    lines.push(`old mode ${before.mode}`, `new mode ${after.mode}`);
  }
  if (from !== path) {
    const verb = change === "copied" ? "copy" : "rename";
    lines.push(`${verb} from ${quote(from)}`, `${verb} to ${quote(path)}`);
  }
  if (before && after) {
    const mode = before.mode === after.mode ? ` ${after.mode}` : "";
    if (before.sha === after.sha) return `${lines.join("\n")}\n`;
    lines.push(`index ${before.sha}..${after.sha}${mode}`);
  }
  const oldSide = change === "added" ? "/dev/null" : oldName;
  const newSide = change === "deleted" ? "/dev/null" : newName;
  const only = change === "added" ? after : change === "deleted" ? before : undefined;
  if (hunks !== "") lines.push(`--- ${oldSide}`, `+++ ${newSide}`);
  else if (EMPTY_BLOB.test(only?.sha ?? "")) lines.push("index 0000000..e69de29");
  else if (isKnownBinary(path) && file.additions + file.deletions === 0) {
    lines.push(`Binary files ${oldSide} and ${newSide} differ`);
  } else return undefined;
  return `${lines.join("\n")}\n${hunks}`;
}

/** Git's quoting, so that no name can start a line of its own. */
function quote(name: string): string {
  if (/^[\w./-]+$/.test(name)) return name;
  const bytes = Array.from(Buffer.from(name), (byte) => `\\${byte.toString(8).padStart(3, "0")}`);
  return `"${bytes.join("")}"`;
}
