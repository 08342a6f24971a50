import { z } from "zod";
import type { FinishedRecord } from "./record.ts";
import { STAND_IN } from "./recurrence.ts";

/** What became of distinct verified findings. Each counts once, in its latest state. */
export const Fates = z.object({
  /** A later review found its code gone, or its verifier said what fixes it. */
  fixed: z.int(),
  dismissed: z.int(),
  /** The verifier took it back, after a reply in its thread. */
  withdrawn: z.int(),
  /** Reported again after the change had been worked on. */
  ignored: z.int(),
  /** Reported for one state of its change, and not heard of since. */
  unknown: z.int(),
});
export type Fates = z.infer<typeof Fates>;

export const PatternFates = z.object({ pattern: z.string(), ...Fates.shape });
export type PatternFates = z.infer<typeof PatternFates>;

export interface Followed {
  pattern: string;
  fate: keyof Fates;
  /** The start of the first run that had it. */
  firstSeenAt: number;
  /** The change in which it was last reported; null once it was fixed or dismissed. */
  change: string | null;
}

/** Each of one repository's findings once. `dismissedNow` has ids that no run may have seen dismissed. */
export function followFindings(
  newestFirst: FinishedRecord[],
  dismissedNow: readonly string[],
): Followed[] {
  const byId = new Map<string, Followed>();
  const close = (one: Followed | undefined, fate: keyof Fates): void => {
    if (one) Object.assign(one, { fate, change: null });
  };
  // What was found to need no fix isn't fixed when its code changes later.
  const closeIfOpen: typeof close = (one, fate) => {
    if (one?.fate !== "dismissed" && one?.fate !== "withdrawn") close(one, fate);
  };
  // A finding gets a new id when its category changes, or when identical findings near it move.
  const link = (id: string, formerId: string): void => {
    const former = byId.get(formerId);
    if (former && !byId.has(id)) byId.set(id, former);
  };

  for (const { outcome, startedAt: firstSeenAt } of newestFirst.toReversed()) {
    const { findings, earlier = [], dismissed = [], gone = [], change = "" } = outcome;
    for (const id of gone) closeIfOpen(byId.get(id), "fixed");
    for (const { id, outcome: result, findingId } of earlier) {
      if (result === "open") link(findingId ?? id, id);
      else closeIfOpen(byId.get(id), result === "dismissed" ? "dismissed" : "fixed");
    }
    for (const { id, pattern, dismissal } of dismissed) {
      link(id, dismissal.id);
      if (!byId.has(id)) byId.set(id, { pattern, firstSeenAt, fate: "dismissed", change: null });
      link(dismissal.id, id);
      close(byId.get(id), dismissal.from === "reply" ? "withdrawn" : "dismissed");
    }
    for (const { id, pattern, verdict, otherPlaces = [] } of findings) {
      if (verdict !== "verified") continue;
      for (const place of otherPlaces) link(id, place.id);
      const known = byId.get(id);
      if (!known) byId.set(id, { pattern, firstSeenAt, fate: "unknown", change });
      else if (known.change === null) Object.assign(known, { fate: "unknown", change });
      else if (known.change !== change) Object.assign(known, { fate: "ignored", change });
      // Its places share its fate, so mending one of them doesn't count as a fix.
      for (const place of otherPlaces) link(place.id, id);
    }
  }
  for (const id of dismissedNow) close(byId.get(id), "dismissed");
  return [...new Set(byId.values())].filter(({ pattern }) => pattern !== STAND_IN);
}

export function countFates(findings: readonly Followed[]): Fates {
  const counts = { fixed: 0, dismissed: 0, withdrawn: 0, ignored: 0, unknown: 0 };
  for (const { fate } of findings) counts[fate] += 1;
  return counts;
}

/** The patterns with the most findings first. */
export function countFatesByPattern(findings: readonly Followed[]): PatternFates[] {
  return [...Map.groupBy(findings, ({ pattern }) => pattern)]
    .sort(([a, inA], [b, inB]) => inB.length - inA.length || (a < b ? -1 : 1))
    .map(([pattern, group]) => ({ pattern, ...countFates(group) }));
}
