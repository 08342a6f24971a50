import { posix } from "node:path";
import type { FileDiff, Snippet } from "@revtrace/core";
import { fence, formatCount, formatList } from "@revtrace/core/internal";
import { findFolderMove, isPureRename } from "./moves/moves.ts";
import { quotePath, renderFile, renderSnippets } from "./render-diff.ts";

/** Of the files that move together; the others are counted by kind. */
export const MOST_MOVED_NAMES = 40;
const MOST_KINDS = 20;

const MOVES_ADVICE =
  "A move or a deletion is a change even where no line differs. It breaks what still names the old path, and a moved file's own relative paths. It can also switch a file on or off that a tool finds by its name or place, such as a workflow, a test or a route. Report such a defect on the moved or deleted file, with the line that breaks, or else the file's new path, as its evidence.";
const MENTIONS_HEADING =
  "Lines that seem to rely on an old path, as they are after the change. They were found by name, so there may be others";

/** What the lenses and the verifier are told about a unit's renamed and deleted files. */
export function renderMoves(files: readonly FileDiff[], mentions: readonly Snippet[]): string[] {
  if (mentions.length === 0) return files.some(isPureRename) ? [MOVES_ADVICE] : [];
  const lines = renderSnippets(mentions);
  return [MOVES_ADVICE, `${MENTIONS_HEADING}:\n${fence("text", lines)}`];
}

/** Unchanged files that move together share one heading, so a folder's move takes few tokens. */
export function renderFiles(files: readonly FileDiff[]): string {
  return [...Map.groupBy(files, (file) => renderFolderHeading(file) ?? file)]
    .flatMap(([heading, group]) =>
      typeof heading === "string" && group.length > 1
        ? [heading, ...listMovedNames(group)].join("\n")
        : group.map(renderFile),
    )
    .join("\n\n");
}

/** Undefined unless the file only moves to another folder. */
export function renderFolderHeading(file: FileDiff): string | undefined {
  const move = isPureRename(file) ? findFolderMove(file) : undefined;
  return move && `Files moved, unchanged, from ${quotePath(move.from)} to ${quotePath(move.to)}:`;
}

function listMovedNames(files: readonly FileDiff[]): string[] {
  const names = files.slice(0, MOST_MOVED_NAMES).map(renderMovedName);
  const rest = files.slice(MOST_MOVED_NAMES);
  if (rest.length === 0) return names;
  const byKind = Map.groupBy(rest, ({ path }) =>
    posix.extname(path) ? `*${posix.extname(path)}` : posix.basename(path),
  );
  // Rare kinds come first, since a key among pictures is what a reviewer needs to see.
  const kinds = [...byKind]
    .sort(([, a], [, b]) => a.length - b.length)
    .map(([kind, { length }]) => `${length} ${quotePath(kind)}`);
  return [
    ...names,
    `and ${formatCount(rest.length, "more file")}: ${formatList(kinds, MOST_KINDS)}`,
  ];
}

export function renderMovedName(file: FileDiff): string {
  return quotePath(findFolderMove(file)?.inside ?? file.path).slice(1, -1);
}
