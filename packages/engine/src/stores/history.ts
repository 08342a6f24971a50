import {
  openRunStore,
  type PruneResult,
  type RunStats,
  type RunStore,
} from "@revtrace/artifact-store";
import type { SharedRunStore } from "@revtrace/artifact-store/postgres";
import { errorMessage } from "@revtrace/core/internal";
import type { Repository } from "@revtrace/workspace";
import { z } from "zod";
import { type Context, findStateFolder, locateRepository } from "../context.ts";
import { readLocalDismissals } from "../dismiss/load.ts";
import { resolveRunReference } from "../review/stored-run.ts";
import { findScope } from "./scope.ts";
import { findTeam, noTeamError, sparesTeam } from "./team.ts";

export interface OpenRuns extends RunStore, AsyncDisposable {
  /** Only with a team's database. */
  team?: { repository: string; share: SharedRunStore["share"] };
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
export async function openRuns(context: Context, known?: Repository): Promise<OpenRuns> {
  const repository = known ?? (await locateRepository(context));
  const folder = findStateFolder(context, repository);
  const team = await findTeam(context, () => findScope(repository));
  const openFrom =
    (runs: RunStore): RunStore["open"] =>
    (reference) =>
      runs.open(resolveRunReference(context, reference));
  if (!team) {
    const runs = openRunStore(folder, { onWarning: context.warn });
    return { ...runs, open: openFrom(runs), [Symbol.asyncDispose]: async () => {} };
  }
  const runs = (await import("./postgres.ts")).openTeamRuns(team, folder, context.warn);
  return {
    ...runs,
    open: openFrom(runs),
    team: { repository: team.repository, share: runs.share },
  };
}

export async function sumUpRuns(context: Context): Promise<RunStats> {
  const repository = await locateRepository(context);
  await using runs = await openRuns(context, repository);
  const filed =
    repository &&
    (await readLocalDismissals(repository.root).catch((error) =>
      context.warn(errorMessage(error)),
    ));
  return await runs.history.stats({ dismissed: (filed ?? []).map(({ id }) => id) });
}

export async function pruneRuns(
  context: Context,
  { team, keep, olderThanDays }: PruneOptions,
): Promise<Pruned> {
  const teamLeftAlone = sparesTeam(context, team);
  await using runs = await openRuns({ ...context, local: !team });
  if (team && !runs.team) throw noTeamError();
  const result = await runs.history.prune({ keep, olderThanDays });
  return { ...result, ...(teamLeftAlone && { teamLeftAlone }) };
}

export async function reindexRuns(context: Context): Promise<Reindexed> {
  await using runs = await openRuns(context);
  const shared = runs.team && (await shareOwnRuns(context, runs));
  return { indexed: await runs.history.reindex(), shared };
}

/** A state folder may also hold other repositories' runs, such as those of pull requests. */
async function shareOwnRuns(context: Context, { team }: OpenRuns): Promise<number> {
  await using own = await openRuns({ ...context, local: true });
  let shared = 0;
  for (const { runId } of (await own.history.list()).runs) {
    const run = await own.open(runId);
    const scope = Scoped.safeParse(run.manifest.request).data?.cacheScope;
    if (scope === team?.repository && (await team?.share(run))) shared++;
  }
  return shared;
}
