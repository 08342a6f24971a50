import type { DismissedFinding, ReviewState } from "@revtrace/core";
import { DISMISSALS_FILE, formatCount, formatList } from "@revtrace/core/internal";
import { hashPrecedent } from "./precedents.ts";

/** A branch that someone else wrote may bring its own dismissals. */
export function unmergedWarnings(
  { dismissals, unitResults, reused }: ReviewState,
  dismissed: readonly DismissedFinding[],
): string[] {
  const shown = new Set([...unitResults, ...reused].flatMap(({ precedents = [] }) => precedents));
  const used = [
    ...dismissed.map(({ dismissal }) => dismissal),
    ...dismissals.filter((dismissal) => shown.has(hashPrecedent(dismissal))),
  ];
  const ids = [...new Set(used.filter(({ from }) => from === "working_tree").map(({ id }) => id))];
  if (ids.length === 0) return [];
  return [
    `This review used ${formatCount(ids.length, "dismissal")} that the base revision lacks: ${formatList(ids, 5)}. CI counts only the base's. If this branch is someone else's, read its ${DISMISSALS_FILE}.`,
  ];
}
