import type { DiffLine, Location } from "@revtrace/core";

/** Null for a line that is not on that side of the change. */
export function numberOn(side: Location["side"], { oldLine, newLine }: DiffLine): number | null {
  return side === "new" ? newLine : oldLine;
}
