import type { Hunk, Location } from "@revtrace/core";
import { listSideLines, type SideLine } from "@revtrace/core/internal";

export type Side = Location["side"];

export function changedLines(
  hunks: readonly Hunk[],
  side: Side,
  matches: (text: string) => boolean = () => true,
): SideLine[] {
  return hunks.flatMap((hunk) => {
    const lines = hunk.lines.filter(({ kind, text }) => kind !== "context" && matches(text));
    return listSideLines({ ...hunk, lines }, side);
  });
}

/**
 * What the change adds, less what it only moves: each removed item cancels one added item with the
 * same key.
 */
export function withoutMoved<T>(
  added: readonly T[],
  removed: readonly T[],
  toKey: (item: T) => string,
): T[] {
  const twins = Map.groupBy(removed, toKey);
  return added.filter((item) => twins.get(toKey(item))?.pop() === undefined);
}
