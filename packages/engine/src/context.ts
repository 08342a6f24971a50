import { join, resolve } from "node:path";
import { InputError } from "@revtrace/core";
import { findRepository, type Repository } from "@revtrace/workspace";
import envPaths from "env-paths";

export interface StateOptions {
  repo?: string;
  stateDir?: string;
  /** Leaves the team's database out. */
  local?: boolean;
}

/** The repository that `--repo` names, or else the one that the user stands in, if any. */
export async function repositoryOf({ repo }: StateOptions): Promise<Repository | undefined> {
  const repository = await findRepository(repo ?? process.cwd());
  if (repo !== undefined && !repository) {
    throw new InputError(`${repo} is not a git repository. Give --repo a folder inside one.`);
  }
  return repository;
}

/** Inside git's own folder, no commit can plant state. */
export function stateFolder(options: StateOptions, repository: Repository | undefined): string {
  if (options.stateDir !== undefined) return resolve(options.stateDir);
  if (repository) return join(repository.commonDir, "revtrace");
  // `log` is env-paths' name for the XDG state folder.
  return envPaths("revtrace", { suffix: "" }).log;
}
