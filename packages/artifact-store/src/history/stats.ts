import { z } from "zod";
import { countFates, PatternFates } from "./fates.ts";
import { groupSimilarRuns, RunGroup } from "./groups.ts";
import { judgeLatestRun, LatestRun } from "./latest-run.ts";
import { isFinished, type RunRecord } from "./record.ts";
import { firstSightings, Recurrence, recurring } from "./recurrence.ts";

/** Everything but `unfinishedRuns` is about the finished runs. */
export const RunStats = z.object({
  schemaVersion: z.literal(1),
  finishedRuns: z.int(),
  unfinishedRuns: z.int(),
  cost: z.object({
    /** Null when any run's cost is unknown. */
    totalUsd: z.number().nullable(),
    /** The sum over the runs whose cost is known. */
    knownUsd: z.number(),
    unpricedRuns: z.int(),
  }),
  patterns: z.array(Recurrence),
  files: z.array(Recurrence),
  outcomes: z.array(PatternFates),
  groups: z.array(RunGroup),
  latest: LatestRun.nullable(),
});
export type RunStats = z.infer<typeof RunStats>;

export function computeStats(
  newestFirst: RunRecord[],
  dismissed: readonly string[] = [],
): RunStats {
  const finished = newestFirst.filter(isFinished);
  const costs = finished.flatMap(({ outcome: { usage } }) =>
    usage.calls === 0 ? 0 : (usage.costUsd ?? []),
  );
  const knownUsd = costs.reduce((sum, cost) => sum + cost, 0);
  const unpricedRuns = finished.length - costs.length;
  const sightings = firstSightings(finished);
  return {
    schemaVersion: 1,
    finishedRuns: finished.length,
    unfinishedRuns: newestFirst.length - finished.length,
    cost: { totalUsd: unpricedRuns > 0 ? null : knownUsd, knownUsd, unpricedRuns },
    patterns: recurring(sightings, "pattern"),
    files: recurring(sightings, "path"),
    outcomes: countFates(finished, dismissed),
    groups: groupSimilarRuns(finished),
    latest: judgeLatestRun(finished),
  };
}
