import type { DiffLine, Hunk, Location } from "@revtrace/core";

export type Side = Location["side"];

/** A line as one side of the change has it. */
export interface SideLine {
  text: string;
  number: number;
  /** Added on the new side, deleted on the old. */
  changed: boolean;
}

export function listSideLines(hunk: Hunk, side: Side): SideLine[] {
  return hunk.lines.flatMap(({ kind, text, oldLine, newLine }: DiffLine) => {
    const number = side === "new" ? newLine : oldLine;
    return number === null ? [] : [{ text, number, changed: kind !== "context" }];
  });
}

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

/** What the change adds, less what it only moves: each removed key cancels one added twin. */
export function withoutMoved<T>(
  added: readonly T[],
  removed: readonly T[],
  toKey: (item: T) => string,
): T[] {
  const twins = Map.groupBy(removed, toKey);
  return added.filter((item) => twins.get(toKey(item))?.pop() === undefined);
}
