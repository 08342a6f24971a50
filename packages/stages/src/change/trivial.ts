import type { DiffLine, FileDiff } from "@revtrace/core";
import { changesMode } from "./classify.ts";
import { isPureRename } from "./moves/moves.ts";

const PROSE =
  /\.(md|markdown|rst|adoc)$|(^|\/)(README|LICEN[CS]E|NOTICE|AUTHORS|CHANGELOG)(\.txt)?$/;
const VERSION_OR_DIGEST = /\b(?:v?\d+(?:\.\d+){1,3}|v\d+|[\da-f]{40,64})\b/g;

/**
 * Prose, a pure rename, or nothing but version strings. Such a file is still read for defects of
 * every kind; it only needs one lens to do that, not two.
 */
export function isTrivial(file: FileDiff): boolean {
  if (changesMode(file)) return false;
  if (isProse(file.path) || isPureRename(file)) return true;
  if (file.additions === 0 || file.additions !== file.deletions) return false;
  return file.hunks.every(({ lines }) => without(lines, "added") === without(lines, "deleted"));
}

export function isProse(path: string): boolean {
  return PROSE.test(path);
}

function without(lines: readonly DiffLine[], kind: DiffLine["kind"]): string {
  const side = lines.filter((line) => line.kind !== kind).map((line) => line.text);
  return side.join("\n").replace(VERSION_OR_DIGEST, "0");
}
