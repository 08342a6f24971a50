import type { Location } from "../finding.ts";
import type { Hunk } from "./model.ts";

/** A line as one side of the change has it. */
export interface SideLine {
  text: string;
  number: number;
  /** Added on the new side, deleted on the old. */
  changed: boolean;
}

export function listSideLines({ lines }: Pick<Hunk, "lines">, side: Location["side"]): SideLine[] {
  return lines.flatMap(({ kind, text, oldLine, newLine }) => {
    const number = side === "new" ? newLine : oldLine;
    return number === null ? [] : [{ text, number, changed: kind !== "context" }];
  });
}
