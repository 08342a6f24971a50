import type { Report } from "@revtrace/core";
import { formatCount } from "@revtrace/core/internal";
import { renderTable, type TerminalOptions } from "@revtrace/report";
import { numeric } from "@revtrace/report/internal";

/** From the cheapest to the most costly. */
const OUTCOMES = {
  noModel: "no model needed",
  reused: "reused: no call",
  skeleton: "skeleton: one short call",
  pattern: "pattern: a full review",
  miss: "miss: a full review",
  failed: "could not be replayed",
};
export type Outcome = keyof typeof OUTCOMES;

export interface Replayed {
  sha: string;
  byBot: boolean;
  outcome: Outcome;
  /** Counts of files, by tier. */
  files: Report["etrace"];
}

type Tally = Record<Outcome | "changes", number>;

export interface HitRates {
  schemaVersion: 1;
  all: Tally;
  bots: Tally;
  people: Tally;
  changes: Replayed[];
}

/** A change counts under the most costly tier that any of its files got. */
export function classifyReview({ status, etrace }: Pick<Report, "status" | "etrace">): Outcome {
  if (status !== "success") return "failed";
  const tiers = ["miss", "pattern", "skeleton", "reused"] as const;
  return tiers.find((tier) => etrace[tier] > 0) ?? "noModel";
}

export function countHitRates(changes: Replayed[]): HitRates {
  return {
    schemaVersion: 1,
    all: countOutcomes(changes),
    bots: countOutcomes(changes.filter(({ byBot }) => byBot)),
    people: countOutcomes(changes.filter(({ byBot }) => !byBot)),
    changes,
  };
}

function countOutcomes(changes: readonly Replayed[]): Tally {
  const counts = Object.keys(OUTCOMES).map((name) => [
    name,
    changes.filter(({ outcome }) => outcome === name).length,
  ]);
  return { changes: changes.length, ...Object.fromEntries(counts) };
}

export function renderHitRates({ all, bots, people }: HitRates, screen: TerminalOptions): string {
  const groups = Object.entries({ All: all, "Bots'": bots, "People's": people });
  const columns = numeric(...groups.map(([name, { changes }]) => `${name} (${changes})`));
  const rows = (Object.keys(OUTCOMES) as Outcome[])
    .filter((outcome) => outcome !== "failed" || all.failed > 0)
    .map((outcome) => [
      OUTCOMES[outcome],
      ...groups.map(([, tally]) => formatShare(tally[outcome], tally.changes)),
    ]);
  return [
    `Replayed ${formatCount(all.changes, "change")}, oldest first, from an empty cache.`,
    renderTable([{ header: "Tier" }, ...columns], rows, screen),
    "A change counts under the dearest tier of its files. Every review is taken to be clean.",
    "Reuse between the pushes of one pull request is not in a branch's history, and comes on top.",
  ].join("\n");
}

function formatShare(part: number, whole: number): string {
  return whole === 0 ? "–" : `${Math.round((100 * part) / whole)}%`;
}
