import { type ChangedFile, filesBetween, findMergeBase, listChangedFiles } from "./history.ts";
import { refuseReview } from "./refusal.ts";
import type { Forge, Pull, Side, Thread } from "./state.ts";

export interface Placement {
  path: string;
  line: number;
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
  const { path, line, side = "RIGHT", start_line, start_side = "RIGHT" } = placement;
  const file = files.find((candidate) => candidate.path === path);
  if (!file) throw refuseReview("Path could not be resolved");
  if (file.additions + file.deletions > forge.limits.patchLines) {
    throw refuseReview("Diff entry is too large");
  }
  const end = locate(file.patch, side, line);
  if (!end) throw refuseReview("Line could not be resolved");
  if (start_line === undefined) return;
  const start = locate(file.patch, start_side, start_line);
  if (start?.hunk !== end.hunk) {
    throw refuseReview(
      "Pull request review thread start line must be part of the same hunk as the line.",
    );
  }
  if (start.row >= end.row) {
    throw refuseReview("Pull request review thread start line must precede the end line.");
  }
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
  return pull.threads.map((thread) => {
    const { path, side, originalLine, originalStartLine, startSide } = thread;
    const file = files.find((candidate) => candidate.path === path);
    const follow = (onSide: Side | null, original: number | null): number | null => {
      if (!file || onSide === null || original === null) return null;
      const [from, to] =
        onSide === "LEFT" ? [thread.mergeBase, mergeBase] : [thread.commitId, pull.headSha];
      const since = filesBetween(forge, from, to, 0).find((changed) => changed.path === path);
      const moved = moveLine(since?.patch ?? "", original);
      return moved !== null && locate(file.patch, onSide, moved) ? moved : null;
    };
    const [line, startLine] = [follow(side, originalLine), follow(startSide, originalStartLine)];
    const isOutdated = !line || (originalStartLine !== null && !startLine);
    return {
      ...thread,
      line: isOutdated ? null : line,
      startLine: isOutdated ? null : startLine,
      isOutdated,
      isResolved: thread.resolvedBy !== null,
    };
  });
}
