import { z } from "zod";
import type { FinishedRecord } from "./record.ts";
import { STAND_IN } from "./recurrence.ts";

/** What became of a pattern's distinct verified findings. Each counts once, in its latest state. */
export const PatternFates = z.object({
  pattern: z.string(),
  /** A later review found its code gone, or its verifier said what fixes it. */
  fixed: z.int(),
  dismissed: z.int(),
  /** Reported again after the change had been worked on. */
  ignored: z.int(),
  /** Reported for one state of its change, and not heard of since. */
  unknown: z.int(),
});
export type PatternFates = z.infer<typeof PatternFates>;

interface Followed {
  pattern: string;
  fate: Exclude<keyof PatternFates, "pattern">;
  /** The change in which it was last reported; null once it was fixed or dismissed. */
  change: string | null;
}

/** The patterns with the most findings first. `dismissedNow` has ids that no run may have seen dismissed. */
export function countFates(
  newestFirst: FinishedRecord[],
  dismissedNow: readonly string[],
): PatternFates[] {
  const byId = new Map<string, Followed>();
  const close = (one: Followed | undefined, fate: "fixed" | "dismissed"): void => {
    if (one) Object.assign(one, { fate, change: null });
  };
  // A finding gets a new id when its category changes, or when identical findings near it move.
  const link = (id: string, formerId: string): void => {
    const former = byId.get(formerId);
    if (former && !byId.has(id)) byId.set(id, former);
  };

  for (const { outcome } of newestFirst.toReversed()) {
    const { findings, earlier = [], dismissed = [], gone = [], change = "" } = outcome;
    for (const id of gone) close(byId.get(id), "fixed");
    for (const { id, outcome: result, findingId } of earlier) {
      if (result === "open") link(findingId ?? id, id);
      else close(byId.get(id), result === "dismissed" ? "dismissed" : "fixed");
    }
    for (const { id, pattern, dismissal } of dismissed) {
      link(id, dismissal.id);
      if (!byId.has(id)) byId.set(id, { pattern, fate: "dismissed", change: null });
      link(dismissal.id, id);
      close(byId.get(id), "dismissed");
    }
    for (const { id, pattern, verdict, otherPlaces = [] } of findings) {
      if (verdict !== "verified") continue;
      for (const place of otherPlaces) link(id, place.id);
      const known = byId.get(id);
      if (!known) byId.set(id, { pattern, fate: "unknown", change });
      else if (known.change === null) Object.assign(known, { fate: "unknown", change });
      else if (known.change !== change) Object.assign(known, { fate: "ignored", change });
      // Its places share its fate, so mending one of them doesn't count as a fix.
      for (const place of otherPlaces) link(place.id, id);
    }
  }
  for (const id of dismissedNow) close(byId.get(id), "dismissed");

  const rows = new Map<string, PatternFates>();
  for (const { pattern, fate } of new Set(byId.values())) {
    const row = rows.get(pattern) ?? { pattern, fixed: 0, dismissed: 0, ignored: 0, unknown: 0 };
    row[fate] += 1;
    rows.set(pattern, row);
  }
  rows.delete(STAND_IN);
  const total = (row: PatternFates): number =>
    row.fixed + row.dismissed + row.ignored + row.unknown;
  return [...rows.values()].sort((a, b) => total(b) - total(a) || (a.pattern < b.pattern ? -1 : 1));
}
