import type { DiffLine, FileDiff, Workspace } from "@revtrace/core";

/**
 * A file that is moved out of an ignored path was never reviewed, and its diff shows
 * little or none of it. This gives all of it as added; undefined if it can't be read.
 */
export async function asWhollyAdded(
  file: FileDiff,
  workspace: Workspace | undefined,
): Promise<FileDiff | undefined> {
  const content = await workspace?.readFile(file.path, "head");
  if (typeof content !== "string") return undefined;
  const lines = content
    .replace(/\r?\n$/, "")
    .split(/\r?\n/)
    .map((text, at): DiffLine => ({ kind: "added", text, oldLine: null, newLine: at + 1 }));
  return { ...file, change: "added", hunks: [{ section: "", oldStart: 1, newStart: 1, lines }] };
}
