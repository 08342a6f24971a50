import { isAbsolute } from "node:path";
import { InputError } from "@revtrace/core";
import { ifAvailable, phrase, setting } from "@revtrace/core/internal";
import type { Setup } from "../setup.ts";
import { NO_REPOSITORY } from "./scope.ts";

export const DATABASE_VARIABLE = "REVTRACE_DATABASE_URL";
export const SECRET_VARIABLE = "REVTRACE_STATE_SECRET";

/** A repository's place in its team's database. The URL holds a password: never store or show it. */
export interface Team {
  url: string;
  repository: string;
}

/** Undefined when the state folder is to be used alone. */
export async function findTeam(
  { env, local, warn }: Setup,
  readScope: () => Promise<string>,
): Promise<Team | undefined> {
  const url = env[DATABASE_VARIABLE]?.trim();
  if (!url || local) return undefined;
  const repository = await readScope();
  // Unrelated work on two machines would have these names in common.
  if (repository === NO_REPOSITORY || isAbsolute(repository)) {
    const orName = ifAvailable(phrase`, or pass ${setting.repo}`);
    warn(
      phrase`${DATABASE_VARIABLE} is not used, since nothing names this repository. Run inside one that has a remote or a commit${orName}.`,
    );
    return undefined;
  }
  return { url, repository };
}

/** For work on every repository, which has nothing to fall back to. */
export function requireDatabase({ env, local }: Setup, repository: string): Team {
  if (local) throw new InputError(phrase`Pass either ${setting.all} or ${setting.local}.`);
  const url = env[DATABASE_VARIABLE]?.trim();
  if (url) return { url, repository };
  throw new InputError(
    phrase`${setting.all} needs a team's database. Set ${DATABASE_VARIABLE}, or leave the ${setting.noun} out.`,
  );
}

/** Whether there is a team's database that a deletion leaves alone, because `team` is not set. */
export function sparesTeam({ env, local }: Setup, team: boolean | undefined): boolean {
  if (team && local) throw new InputError(phrase`Pass either ${setting.team} or ${setting.local}.`);
  return !team && Boolean(env[DATABASE_VARIABLE]?.trim());
}

/** Deleting the team's state must not fall back to this machine's, which nobody asked to delete. */
export function noTeamError(): InputError {
  return new InputError(
    phrase`${setting.team} needs a team's database. Set ${DATABASE_VARIABLE} and run inside the repository, or leave the ${setting.noun} out.`,
  );
}
