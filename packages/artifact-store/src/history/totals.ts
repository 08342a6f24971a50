import type { Usage } from "@revtrace/core";
import { sumOrUnknown } from "@revtrace/core/internal";
import { z } from "zod";
import { countFates, Fates, type Followed } from "./fates.ts";
import type { FixRecord } from "./fixes.ts";
import type { FinishedRecord, RunRecord } from "./record.ts";

const Cost = z.object({
  /** Null when any run's cost is unknown. */
  totalUsd: z.number().nullable(),
  /** The sum over the runs whose cost is known. */
  knownUsd: z.number(),
  unpricedRuns: z.int(),
});

/** What the reviews came to, in one repository or in all. */
export const Totals = z.object({
  finishedRuns: z.int(),
  findings: z.object({ total: z.int(), ...Fates.shape }),
  /** Of the finished reviews alone. */
  cost: Cost,
  /** What the reviews that were interrupted, or are still running, have spent. */
  unfinishedCost: Cost,
  /** The runs of `revtrace fix`, finished or not. */
  fixes: z.object({ runs: z.int(), cost: Cost }),
  /** All of those together. */
  spend: Cost,
  /** For each file whose review was reused, its share of what the first review took. */
  saved: z.object({
    files: z.int(),
    inputTokens: z.int().nullable(),
    outputTokens: z.int().nullable(),
    cost: Cost,
  }),
});
export type Totals = z.infer<typeof Totals>;

export interface Counted {
  finished: FinishedRecord[];
  unfinished: RunRecord[];
  fixes: FixRecord[];
  findings: Followed[];
}

export function sumTotals({ finished, unfinished, fixes, findings }: Counted): Totals {
  const reviewCosts = finished.map(({ outcome }) => costOf(outcome.usage));
  const unfinishedCosts = unfinished.map(({ usageSoFar }) => (usageSoFar ? costOf(usageSoFar) : 0));
  const fixCosts = fixes.map(({ usage }) => costOf(usage));
  const reusing = finished.flatMap(({ outcome }) => (outcome.etrace?.reused === 0 ? [] : outcome));
  return {
    finishedRuns: finished.length,
    findings: { total: findings.length, ...countFates(findings) },
    cost: sumCosts(reviewCosts),
    unfinishedCost: sumCosts(unfinishedCosts),
    fixes: { runs: fixes.length, cost: sumCosts(fixCosts) },
    spend: sumCosts([...reviewCosts, ...unfinishedCosts, ...fixCosts]),
    saved: {
      files: reusing.reduce((sum, { etrace }) => sum + (etrace?.reused ?? 0), 0),
      inputTokens: sumOrUnknown(reusing.map(({ saved }) => saved?.inputTokens)),
      outputTokens: sumOrUnknown(reusing.map(({ saved }) => saved?.outputTokens)),
      cost: sumCosts(reusing.map(({ saved }) => saved?.costUsd ?? null)),
    },
  };
}

function costOf({ calls, costUsd }: Usage): number | null {
  return calls === 0 ? 0 : costUsd;
}

function sumCosts(costs: (number | null)[]): z.infer<typeof Cost> {
  const known = costs.filter((cost) => cost !== null);
  const knownUsd = known.reduce((sum, cost) => sum + cost, 0);
  const unpricedRuns = costs.length - known.length;
  return { totalUsd: unpricedRuns > 0 ? null : knownUsd, knownUsd, unpricedRuns };
}
