import { join, resolve } from "node:path";
import { InputError, type Phrase, type SettingNames, wordProblem } from "@revtrace/core";
import { OPTION_NAMES, phrase, setting } from "@revtrace/core/internal";
import { findRepository, type Repository } from "@revtrace/workspace";

export interface EngineOptions {
  /** The providers' keys, the forge's token and the team's database are read from it. */
  env: NodeJS.ProcessEnv;
  /** Relative paths start here. */
  cwd: string;
  /** The repository, or a folder inside it. By default, the one around `cwd`. */
  repo?: string | Repository | undefined;
  /** Where runs and the cache are kept. By default, `revtrace` in the repository's git folder. */
  stateDir?: string | undefined;
  /** The default for `stateDir` outside a repository. */
  userStateDir?: string | undefined;
  /** Leaves the team's database out. */
  local?: boolean | undefined;
  /** In CI, only committed dismissals and signed team entries count. Setting `env.CI` says so too. */
  isCI?: boolean | undefined;
  /** The names in `env` that came from a `.env` file, so that progress can say where a key is from. */
  dotEnvVariables?: ReadonlySet<string> | undefined;
  /** Only for a bundle, which must carry its own copy of the grammars. */
  grammarFolder?: string | undefined;
  /** For tests: leaves out the pauses between writes that a real forge asks for. */
  hurried?: boolean | undefined;
  /** What messages call each setting. By default, its option. */
  settingNames?: SettingNames | undefined;
  /** Messages may hold untrusted text. */
  onEvent?: ((event: EngineEvent) => void) | undefined;
}

export type EngineEvent =
  | { type: "progress" | "warning"; message: string }
  /** The input was accepted and the run begins. A review that is `stored` can be resumed. */
  | { type: "started"; runId: string; stored: boolean };

/** The engine's options with their defaults, which every part of it is given. */
export interface Setup extends EngineOptions {
  isCI: boolean;
  settingNames: SettingNames;
  say(message: string): void;
  warn(problem: Phrase): void;
}

const ENGINE_NAMES = { ...OPTION_NAMES, maxCostUsd: "`maxCost`", timeoutMs: "`timeout`" };

export function createSetup(options: EngineOptions): Setup {
  const { settingNames = ENGINE_NAMES } = options;
  return {
    ...options,
    settingNames,
    isCI: Boolean(options.isCI || options.env.CI),
    say: (message) => options.onEvent?.({ type: "progress", message }),
    warn: (problem) =>
      options.onEvent?.({ type: "warning", message: wordProblem(problem, settingNames) }),
  };
}

/** The folder that `repo` names, or else `cwd`. */
export function startFolder({ repo, cwd }: Setup): string {
  return typeof repo === "object" ? repo.root : resolve(cwd, repo ?? ".");
}

/** The repository that `repo` names, or else the one around `cwd`, if any. */
export async function locateRepository(setup: Setup): Promise<Repository | undefined> {
  const { repo } = setup;
  if (typeof repo === "object") return repo;
  const repository = await findRepository(startFolder(setup));
  if (repo !== undefined && !repository) {
    throw new InputError(`${repo} is not a git repository.`, {
      remedy: phrase`Give ${setting.repo} a folder inside one.`,
    });
  }
  return repository;
}

/** The default is inside git's own folder, where no commit can plant state. */
export function findStateFolder(setup: Setup, repository: Repository | undefined): string {
  const { cwd, stateDir, userStateDir } = setup;
  if (stateDir !== undefined) return resolve(cwd, stateDir);
  if (repository) return join(repository.commonDir, "revtrace");
  if (userStateDir !== undefined) return userStateDir;
  throw new InputError("This folder is not in a git repository, so the state needs a stateDir.");
}
