import { hash } from "node:crypto";
import { type CheckRunner, InputError, type Workspace } from "@revtrace/core";
import { type ChangeInput, matchPaths } from "@revtrace/stages";
import {
  ChangeSelection,
  type ReadOptions,
  type Repository,
  type Revisions,
  readSavedDiff,
} from "@revtrace/workspace";
import { loadConfig } from "../config/load.ts";
import { repositoryOf } from "../context.ts";
import type { ChangeFlags, CheckSettings, SettingOptions, RepositorySource } from "../review/request.ts";
import { findWithheldFiles } from "./withheld-files.ts";

/** What a review can reach of the repository around its change. */
export interface RepositoryAccess {
  workspace: Workspace | undefined;
  checksWith?: (settings: CheckSettings) => CheckRunner;
}

export interface OpenChange extends RepositoryAccess {
  input: ChangeInput;
  /** Its base has the config, where that is newer than the change's own base. */
  configFrom?: Workspace | undefined;
  /** What is reviewed, in words. */
  label: string;
  untrackedFiles: number;
  source: RepositorySource | null;
}

/** A diff or a pull request can do without the repository that the user stands in. */
export function repositoryFor(flags: ChangeFlags): Promise<Repository | undefined> {
  return (flags.diff ?? flags.pr) === undefined ? repositoryOf(flags) : repositoryIfAny(flags);
}

/** Undefined where git refuses a repository that `--repo` did not name. */
export function repositoryIfAny(flags: ChangeFlags): Promise<Repository | undefined> {
  return repositoryOf(flags).catch((error: unknown) => {
    if (flags.repo !== undefined) throw error;
    return undefined;
  });
}

export async function readChange(
  flags: ChangeFlags & Pick<SettingOptions, "config">,
  repository: Repository | undefined,
): Promise<OpenChange> {
  if (flags.diff !== undefined) return readBareDiff(flags.diff, flags.config, repository);
  if (!repository) {
    throw new InputError(
      "This folder is not in a git repository. Run revtrace inside one, or pass --repo DIR, --diff FILE or --pr URL.",
    );
  }
  return readFromRepository(
    repository,
    ChangeSelection.parse(flags),
    ignoredByConfig(flags.config),
  );
}

/** The config is `file`, or else the one in the base of `configFrom` or of the change itself. */
export function ignoredByConfig(file: string | undefined, configFrom?: Workspace): ReadOptions {
  return { loadIgnored: (workspace) => loadIgnored(file, configFrom ?? workspace) };
}

async function loadIgnored(
  file: string | undefined,
  workspace?: Workspace,
): Promise<(path: string) => boolean> {
  return matchPaths((await loadConfig(file, workspace)).ignore);
}

export async function readFromRepository(
  repository: Repository,
  selection: ChangeSelection,
  options = ignoredByConfig(undefined),
): Promise<OpenChange> {
  const { diff, warnings, revisions, label, untrackedFiles } = await repository.readChange(
    selection,
    options,
  );
  return {
    input: { diff, warnings },
    label,
    untrackedFiles,
    source: { root: repository.root, selection, revisions, diffDigest: hash("sha256", diff) },
    ...accessRepository(repository, revisions),
  };
}

export function accessRepository(repository: Repository, revisions: Revisions): RepositoryAccess {
  return {
    workspace: repository.workspaceAt(revisions),
    checksWith: (settings) => repository.checksAt(revisions, settings),
  };
}

/** A diff may be of any repository, so the one that the user stands in gives no context. */
async function readBareDiff(
  file: string,
  config: string | undefined,
  repository: Repository | undefined,
): Promise<OpenChange> {
  const fromStdin = file === "-";
  if (fromStdin && process.stdin.isTTY) {
    throw new InputError(
      "--diff - reads a pipe, and there is none. Try: git diff | revtrace --diff -",
    );
  }
  const saved = await readSavedDiff(fromStdin ? process.stdin : file, {
    loadIgnored: () => loadIgnored(config),
  });
  const unread = await findWithheldFiles(saved.diff, repository, config !== undefined);
  const input = { ...saved, unread };
  const label = fromStdin ? "the diff on stdin" : file;
  return { input, label, untrackedFiles: 0, source: null, workspace: undefined };
}
