import { z } from "zod";
import { countFatesByPattern, followFindings, PatternFates } from "./fates.ts";
import { groupSimilarRuns, RunGroup } from "./groups.ts";
import { judgeLatestRun, LatestRun } from "./latest-run.ts";
import { isFinished, type RunRecord } from "./record.ts";
import { type FirstSighting, firstSightings, Recurrence, recurring } from "./recurrence.ts";
import { type Counted, sumTotals, Totals } from "./totals.ts";

/** Unfinished runs count only in their own fields and in `spend`. Times are in ISO 8601. */
export const RunStats = z.object({
  schemaVersion: z.literal(1),
  since: z.string().nullable(),
  /** When the oldest and the newest of the counted runs began. */
  period: z.object({ from: z.string(), to: z.string() }).nullable(),
  ...Totals.shape,
  unfinishedRuns: z.int(),
  /** The busiest first. Null unless the whole of a team's database was asked for. */
  repositories: z.array(z.object({ name: z.string(), ...Totals.shape })).nullable(),
  patterns: z.array(Recurrence),
  files: z.array(Recurrence),
  outcomes: z.array(PatternFates),
  groups: z.array(RunGroup),
  latest: LatestRun.nullable(),
});
export type RunStats = z.infer<typeof RunStats>;

export interface StatsOptions {
  /** The ids of findings that are dismissed now, whether or not a run has seen that. */
  dismissed?: readonly string[] | undefined;
  /** In epoch milliseconds. What began or was first reported before it is left out. */
  since?: number | undefined;
}

export interface RepositoryRuns extends Pick<StatsOptions, "dismissed"> {
  name: string;
  /** Newest first. */
  records: RunRecord[];
}

interface Selection extends Counted {
  sightings: FirstSighting[];
}

export function computeStats(newestFirst: RunRecord[], options: StatsOptions = {}): RunStats {
  return sumUp(select(newestFirst, options), options.since);
}

/** Each repository's findings are followed apart, since two repositories can share an id. */
export function computeTeamStats(all: RepositoryRuns[], since?: number): RunStats {
  const parts = all
    .map(({ name, records, dismissed }) => ({ name, ...select(records, { dismissed, since }) }))
    .sort((a, b) => b.finished.length - a.finished.length || (a.name < b.name ? -1 : 1));
  const whole: Selection = {
    finished: parts.flatMap((part) => part.finished).sort((a, b) => (a.runId < b.runId ? 1 : -1)),
    unfinished: parts.flatMap((part) => part.unfinished),
    fixes: parts.flatMap((part) => part.fixes),
    findings: parts.flatMap((part) => part.findings),
    sightings: parts.flatMap(({ name, sightings }) =>
      sightings.map((sighting) => ({ ...sighting, path: `${name}: ${sighting.path}` })),
    ),
  };
  const repositories = parts.map((part) => ({ name: part.name, ...sumTotals(part) }));
  return { ...sumUp(whole, since), repositories };
}

/** Earlier runs are read too, or an old finding that is reported again would pass for a new one. */
function select(records: RunRecord[], { dismissed = [], since = 0 }: StatsOptions): Selection {
  const isRecent = ({ startedAt }: { startedAt: number }): boolean => startedAt >= since;
  const finished = records.filter(isFinished);
  return {
    finished: finished.filter(isRecent),
    unfinished: records.filter((record) => !isFinished(record) && isRecent(record)),
    fixes: finished.flatMap(({ outcome }) => outcome.fixes ?? []).filter(isRecent),
    findings: followFindings(finished, dismissed).filter(({ firstSeenAt }) => firstSeenAt >= since),
    sightings: firstSightings(finished).filter(isRecent),
  };
}

function sumUp(selection: Selection, since: number | undefined): RunStats {
  const { finished, unfinished, sightings, findings } = selection;
  const toIso = (time: number): string => new Date(time).toISOString();
  const [newest, oldest] = [finished[0], finished.at(-1)];
  return {
    schemaVersion: 1,
    since: since === undefined ? null : toIso(since),
    period:
      newest && oldest ? { from: toIso(oldest.startedAt), to: toIso(newest.startedAt) } : null,
    ...sumTotals(selection),
    unfinishedRuns: unfinished.length,
    repositories: null,
    patterns: recurring(sightings, "pattern"),
    files: recurring(sightings, "path"),
    outcomes: countFatesByPattern(findings),
    groups: groupSimilarRuns(finished),
    latest: judgeLatestRun(finished),
  };
}
