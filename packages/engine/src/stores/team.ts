import { isAbsolute } from "node:path";
import { NO_REPOSITORY } from "./scope.ts";

export const DATABASE_VARIABLE = "REVTRACE_DATABASE_URL";

/** A repository's place in its team's database. The URL holds a password: never store or show it. */
export interface Team {
  url: string;
  repository: string;
}

export interface TeamSources {
  env: NodeJS.ProcessEnv;
  /** `--local`. */
  local?: boolean | undefined;
  scope(): Promise<string>;
  onWarning(message: string): void;
}

/** Undefined when the state folder is to be used alone. */
export async function findTeam({
  env,
  local,
  scope,
  onWarning,
}: TeamSources): Promise<Team | undefined> {
  const url = env[DATABASE_VARIABLE]?.trim();
  if (!url || local) return undefined;
  const repository = await scope();
  // Unrelated work on two machines would have these names in common.
  if (repository === NO_REPOSITORY || isAbsolute(repository)) {
    onWarning(
      `${DATABASE_VARIABLE} is not used, since nothing names this repository. Run inside one that has a remote or a commit, or pass --repo.`,
    );
    return undefined;
  }
  return { url, repository };
}
