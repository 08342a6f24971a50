import { openRunStore, type RunStore } from "@revtrace/artifact-store";
import type { SharedRunStore } from "@revtrace/artifact-store/postgres";
import type { Repository } from "@revtrace/workspace";
import { findScope } from "./scope.ts";
import { repositoryOf, type StateOptions, stateFolder } from "../context.ts";
import { findTeam } from "./team.ts";

export interface OpenRuns extends RunStore, AsyncDisposable {
  /** Only with a team's database. */
  team?: { repository: string; share: SharedRunStore["share"] };
}

/** The state folder's runs, with the team's if it has a database. */
export async function openRuns(options: StateOptions, known?: Repository): Promise<OpenRuns> {
  const repository = known ?? (await repositoryOf(options));
  const folder = stateFolder(options, repository);
  const scope = (): Promise<string> => findScope(repository);
  const team = await findTeam({ env: process.env, local: options.local, scope, onWarning: warn });
  if (!team) {
    return { ...openRunStore(folder, { onWarning: warn }), [Symbol.asyncDispose]: async () => {} };
  }
  const runs = (await import("./postgres.ts")).openTeamRuns(team, folder, warn);
  return { ...runs, team: { repository: team.repository, share: runs.share } };
}
