import { InputError } from "@revtrace/core";
import { DATABASE_VARIABLE } from "@revtrace/engine/internal";

export interface RemovalFlags {
  team?: boolean | undefined;
  local?: boolean | undefined;
}

/** Whether a command that deletes leaves a team's database alone. Only `--team` lets it in. */
export function sparesTeam({ team, local }: RemovalFlags, env: NodeJS.ProcessEnv): boolean {
  if (team && local) throw new InputError("Pass either --team or --local.");
  return !team && Boolean(env[DATABASE_VARIABLE]?.trim());
}

/** `--team` must not fall back to this machine's state, which the user did not ask to delete. */
export function noTeamError(): InputError {
  return new InputError(
    `--team needs a team's database. Set ${DATABASE_VARIABLE} and run inside the repository, or leave the flag out.`,
  );
}
