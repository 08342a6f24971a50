import type { Location } from "../finding.ts";
import type { DiffLine, FileDiff, Hunk } from "./model.ts";

/** A line as one side of the change has it. */
export interface SideLine {
  text: string;
  number: number;
  /** Added on the new side, deleted on the old. */
  changed: boolean;
}

export function listSideLines({ lines }: Pick<Hunk, "lines">, side: Location["side"]): SideLine[] {
  return lines.flatMap((line) => {
    const number = numberOn(side, line);
    return number === null ? [] : [{ text: line.text, number, changed: line.kind !== "context" }];
  });
}

/** Null for a line that is not on that side of the change. */
export function numberOn(side: Location["side"], line: DiffLine): number | null {
  return side === "new" ? line.newLine : line.oldLine;
}

export function pointsAt(place: Omit<Location, "path">, line: DiffLine): boolean {
  const number = numberOn(place.side, line);
  return number !== null && number >= place.line && number <= place.endLine;
}

export function listLines({ hunks }: Pick<FileDiff, "hunks">): DiffLine[] {
  return hunks.flatMap(({ lines }) => lines);
}

/** The place of one changed line, or the file's start if there is none. */
export function locateLine(path: string, changed: DiffLine | undefined): Location {
  const line = changed?.newLine ?? changed?.oldLine ?? 1;
  return { path, line, endLine: line, side: changed?.kind === "deleted" ? "old" : "new" };
}

export function isChanged({ kind }: DiffLine): boolean {
  return kind !== "context";
}
