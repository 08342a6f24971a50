import { type ChangedFile, filesBetween, findMergeBase, listChangedFiles } from "./history.ts";
import { Refusal } from "./refusal.ts";
import type { Anchor, Forge, Pull, Side, Thread } from "./state.ts";

export interface Placement {
  path: string;
  line?: number;
  side?: Side;
  start_line?: number;
  start_side?: Side;
}

export interface ForgeThread extends Thread {
  /** The line at the pull request's present head; null once the thread is outdated. */
  line: number | null;
  startLine: number | null;
  isOutdated: boolean;
  isResolved: boolean;
  diffHunk: string;
}

const HUNK_HEADER = /^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/;

/** Finds a line among a patch's rows. LEFT is a deleted line; RIGHT an added or unchanged one. */
function locate(patch: string, side: Side, line: number): { hunk: number; row: number } | null {
  let [hunk, left, right] = [0, 0, 0];
  for (const [row, text] of patch.split("\n").entries()) {
    const header = HUNK_HEADER.exec(text);
    if (header) [hunk, left, right] = [row, Number(header[1]), Number(header[3])];
    const isLeft = text.startsWith("-");
    const isRight = text.startsWith("+") || text.startsWith(" ");
    if (side === "LEFT" ? isLeft && left === line : isRight && right === line) return { hunk, row };
    if (isLeft || text.startsWith(" ")) left++;
    if (isRight) right++;
  }
  return null;
}

/** Like GitHub, the refusal doesn't say which comment it is about. */
export function checkPlacement(forge: Forge, files: ChangedFile[], placement: Placement): void {
  const refuse = (reason: string): Refusal => new Refusal(422, "Unprocessable Entity", [reason]);
  const { path, line, side = "RIGHT", start_line, start_side = "RIGHT" } = placement;
  const file = files.find((candidate) => candidate.path === path);
  if (!file) throw refuse("Path could not be resolved");
  if (line === undefined) return;
  if (file.additions + file.deletions > forge.limits.patchLines) {
    throw refuse("Diff entry is too large");
  }
  const end = locate(file.patch, side, line);
  if (!end) throw refuse("Line could not be resolved");
  if (start_line === undefined) return;
  const start = locate(file.patch, start_side, start_line);
  if (start?.hunk !== end.hunk) {
    throw refuse(
      "Pull request review thread start line must be part of the same hunk as the line.",
    );
  }
  if (start.row >= end.row) {
    throw refuse("Pull request review thread start line must precede the end line.");
  }
}

export function toAnchor(placement: Placement, commitId: string, mergeBase: string): Anchor {
  const { path, line, side = "RIGHT", start_line, start_side = "RIGHT" } = placement;
  return {
    path,
    commitId,
    mergeBase,
    side,
    startSide: start_line === undefined ? null : start_side,
    originalLine: line ?? null,
    originalStartLine: start_line ?? null,
  };
}

/** Where a line is after a patch that has no context, or null if the patch changed it. */
function moveLine(patch: string, line: number): number | null {
  let moved = line;
  for (const text of patch.split("\n")) {
    const [, start, removed = "1", , added = "1"] = HUNK_HEADER.exec(text) ?? [];
    if (start === undefined) continue;
    const first = Number(start) + (removed === "0" ? 1 : 0);
    if (line < first) break;
    if (line < first + Number(removed)) return null;
    moved += Number(added) - Number(removed);
  }
  return moved;
}

/** The threads as they stand at the present head. */
export function listThreads(forge: Forge, pull: Pull): ForgeThread[] {
  if (pull.threads.length === 0) return [];
  const files = listChangedFiles(forge, pull);
  const mergeBase = findMergeBase(forge, pull);
  const known = new Map<string, ChangedFile[]>();
  const readPatch = (path: string, from: string, to: string, context: number): string => {
    const key = `${from} ${to} ${context}`;
    const changed = known.get(key) ?? filesBetween(forge, from, to, context);
    known.set(key, changed);
    return changed.find((file) => file.path === path)?.patch ?? "";
  };

  return pull.threads.map((thread) => {
    const { path, side, originalLine, originalStartLine, startSide } = thread;
    const file = files.find((candidate) => candidate.path === path);
    const follow = (onSide: Side | null, original: number | null): number | null => {
      if (!file || onSide === null || original === null) return null;
      const patch =
        onSide === "LEFT"
          ? readPatch(path, thread.mergeBase, mergeBase, 0)
          : readPatch(path, thread.commitId, pull.headSha, 0);
      const moved = moveLine(patch, original);
      return moved !== null && locate(file.patch, onSide, moved) ? moved : null;
    };
    const [line, startLine] = [follow(side, originalLine), follow(startSide, originalStartLine)];
    const isOutdated =
      !file || (originalLine !== null && !line) || (originalStartLine !== null && !startLine);
    const patch = readPatch(path, thread.mergeBase, thread.commitId, 3);
    const place = locate(patch, side, originalLine ?? -1);
    const rows = place ? patch.split("\n").slice(place.hunk, place.row + 1) : [];
    return {
      ...thread,
      line: isOutdated ? null : line,
      startLine: isOutdated ? null : startLine,
      isOutdated,
      isResolved: thread.resolvedBy !== null,
      diffHunk: rows.join("\n"),
    };
  });
}
