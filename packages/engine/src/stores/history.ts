import { existsSync } from "node:fs";
import type { PruneResult, RunStats, RunStore } from "@revtrace/artifact-store";
import type { SharedRunStore } from "@revtrace/artifact-store/postgres";
import { errorMessage, parseSince } from "@revtrace/core/internal";
import type { Repository } from "@revtrace/workspace";
import { z } from "zod";
import { findTasksFolder } from "../agent/task.ts";
import { findFinding, type ReportedFinding } from "../dismiss/find.ts";
import { readLocalDismissals } from "../dismiss/load.ts";
import { openRunsIn, resolveRunReference } from "../review/stored-run.ts";
import { findStateFolder, locateRepository, type Setup } from "../setup.ts";
import { findScope } from "./scope.ts";
import { findTeam, noTeamError, requireDatabase, sparesTeam } from "./team.ts";

export interface OpenRuns extends RunStore, AsyncDisposable {
  /** Only with a team's database. */
  team?: { repository: string; share: SharedRunStore["share"] };
}

export interface SumUpOptions {
  /** A date such as `2026-03-01`. Earlier runs, and the findings that they reported, are left out. */
  since?: string | undefined;
  /** Every repository in the team's database, in place of this one. */
  all?: boolean | undefined;
}

export interface PruneOptions {
  keep?: number | undefined;
  olderThanDays?: number | undefined;
  /** Deletes the runs from the team's database too. */
  team?: boolean | undefined;
}

export type Pruned = PruneResult & { teamLeftAlone?: true };

export interface Reindexed {
  indexed: number;
  /** How many runs were added to the team's database, if there is one. */
  shared: number | undefined;
}

const Scoped = z.object({ cacheScope: z.string() });

/** The state folder's runs, with the team's if it has a database. */
export async function openRuns(setup: Setup, known?: Repository): Promise<OpenRuns> {
  const repository = known ?? (await locateRepository(setup));
  const folder = findStateFolder(setup, repository);
  const team = await findTeam(setup, () => findScope(repository));
  const shared = team && (await import("./postgres.ts")).openTeamRuns(team, folder, setup.warn);
  const runs = shared ?? openRunsIn(setup, folder);
  return {
    async [Symbol.asyncDispose]() {},
    ...runs,
    ...(team && shared && { team: { repository: team.repository, share: shared.share } }),
    open: (reference) => runs.open(resolveRunReference(setup, reference)),
  };
}

export async function readFinding(
  setup: Setup,
  id: string,
  run?: string,
): Promise<ReportedFinding> {
  await using runs = await openRuns(setup);
  return await findFinding(id, runs, run);
}

export async function sumUpRuns(setup: Setup, options: SumUpOptions = {}): Promise<RunStats> {
  const since = options.since === undefined ? undefined : parseSince(options.since);
  const repository = await locateRepository(setup);
  const filed =
    repository &&
    (await readLocalDismissals(repository.root).catch((error) => setup.warn(errorMessage(error))));
  const which = { since, dismissed: (filed ?? []).map(({ id }) => id) };
  if (options.all) {
    // It works outside a repository too, where no row is "this one's".
    const team = requireDatabase(setup, (await findScope(repository)) || "none");
    const { openTeamRuns } = await import("./postgres.ts");
    await using shared = openTeamRuns(team, findStateFolder(setup, repository), setup.warn);
    return await shared.teamStats(which);
  }
  await using runs = await openRuns(setup, repository);
  return await runs.history.stats(which);
}

/** Stores a review in the team's database again, so that what its fixes cost is counted there. */
export async function shareAgain(setup: Setup, state: string, folder: string): Promise<void> {
  const run = await openRunsIn(setup, state).open(folder);
  const scope = Scoped.safeParse(run.manifest.request).data?.cacheScope;
  const team = scope && (await findTeam(setup, async () => scope));
  if (!team) return;
  await using shared = (await import("./postgres.ts")).openTeamRuns(team, state, setup.warn);
  await shared.share(run);
}

export async function pruneRuns(
  setup: Setup,
  { team, keep, olderThanDays }: PruneOptions,
): Promise<Pruned> {
  const teamLeftAlone = sparesTeam(setup, team);
  await using runs = await openRuns({ ...setup, local: !team });
  if (team && !runs.team) throw noTeamError();
  const result = await runs.history.prune({ keep, olderThanDays });
  const tasks = await findTasksFolder(setup);
  if (existsSync(tasks)) {
    const ofTasks = await openRunsIn(setup, tasks).history.prune({ keep, olderThanDays });
    result.removed.push(...ofTasks.removed);
    result.running.push(...ofTasks.running);
    result.kept += ofTasks.kept;
  }
  return { ...result, ...(teamLeftAlone && { teamLeftAlone }) };
}

export async function reindexRuns(setup: Setup): Promise<Reindexed> {
  await using runs = await openRuns(setup);
  const shared = runs.team && (await shareOwnRuns(setup, runs));
  return { indexed: await runs.history.reindex(), shared };
}

/** A state folder may also hold other repositories' runs, such as those of pull requests. */
async function shareOwnRuns(setup: Setup, { team }: OpenRuns): Promise<number> {
  await using own = await openRuns({ ...setup, local: true });
  let shared = 0;
  for (const { runId } of (await own.history.list()).runs) {
    const run = await own.open(runId);
    const scope = Scoped.safeParse(run.manifest.request).data?.cacheScope;
    if (scope === team?.repository && (await team?.share(run))) shared++;
  }
  return shared;
}
