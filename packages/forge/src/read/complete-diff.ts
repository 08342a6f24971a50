import { type FileCoverage, InputError, isKnownBinary } from "@revtrace/core";
import type { Tree } from "./contents.ts";
import { type ForgeDiff, type ForgeFile, sectionsOf } from "./forge-diff.ts";

export interface CompletedDiff {
  diff: string;
  /** The changed files that `diff` lacks. */
  unread: Omit<FileCoverage, "coverage">[];
}

/** Null where GitHub has too many files to list. */
export type Trees = Record<"base" | "head", Tree | null>;

const EMPTY_BLOB = /^(?:e69de29bb2d1d643|473a0f4c3be8a936)/;
/** What becomes of a byte that isn't UTF-8 on its way through the API. */
const LOST_BYTE = "\uFFFD";

/** The diff's text, if GitHub left nothing out. */
export function wholeDiff({ files, complete }: ForgeDiff): string | undefined {
  if (!complete || files.some((file) => file.header === null || file.hunks.includes(LOST_BYTE))) {
    return undefined;
  }
  return files.map(({ header, hunks }) => header + hunks).join("");
}

/**
 * Git says which files changed, and how, since the two may pair renames differently. GitHub's
 * hunks are kept where it gave them, because those are the lines that it takes comments on.
 */
export function completeFromGit({ files }: ForgeDiff, gitDiff: string): CompletedDiff {
  const keyOf = (file: ForgeFile): string => `${file.change}\0${file.previousPath}\0${file.path}`;
  const usable = files.filter(({ hunks }) => hunks !== "" && !hunks.includes(LOST_BYTE));
  const shown = new Map(usable.map((file) => [keyOf(file), file.hunks]));
  const sections = sectionsOf(gitDiff).map(
    (file) => file.header + (file.hunks && (shown.get(keyOf(file)) ?? file.hunks)),
  );
  return { diff: sections.join(""), unread: [] };
}

/** Without git. The trees give modes, show which files kept their content, and name the unlisted. */
export function completeFromTrees({ files, complete }: ForgeDiff, trees: Trees): CompletedDiff {
  const sections: string[] = [];
  const unread: CompletedDiff["unread"] = [];
  for (const file of files) {
    const section = file.header === null ? sectionOf(file, trees) : file.header + file.hunks;
    const { path, previousPath, additions, deletions } = file;
    const reason = "GitHub withheld its diff, and git could not supply it.";
    if (section === undefined) unread.push({ path, previousPath, additions, deletions, reason });
    else sections.push(section);
  }
  const reason = "It is past the last file that GitHub lists, and git could not supply it.";
  for (const path of complete ? [] : unlistedPaths(files, trees)) {
    unread.push({ path, previousPath: null, additions: 0, deletions: 0, reason });
  }
  return { diff: sections.join(""), unread };
}

function unlistedPaths(files: readonly ForgeFile[], { base, head }: Trees): string[] {
  if (!base || !head) {
    throw new InputError(
      "GitHub lists neither all of this change's files nor all of the repository's. Run revtrace in a clone that has the change's commits.",
    );
  }
  const listed = new Set(files.flatMap((f) => [f.path, f.change === "renamed" && f.previousPath]));
  return [...new Set([...head.keys(), ...base.keys()])].filter((path) => {
    const [before, after] = [base.get(path), head.get(path)];
    return !listed.has(path) && (before?.sha !== after?.sha || before?.mode !== after?.mode);
  });
}

/** The file as git would print it. Undefined when its content changed in a way that isn't shown. */
function sectionOf(file: ForgeFile, trees: Trees): string | undefined {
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
