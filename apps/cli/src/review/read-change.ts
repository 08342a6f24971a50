import { hash } from "node:crypto";
import { type CheckRunner, InputError, type Workspace } from "@revtrace/core";
import type { ChangeInput } from "@revtrace/stages";
import { ChangeSelection, type Repository, type Revisions, readDiff } from "@revtrace/workspace";
import { repositoryOf } from "../state.ts";
import type { ChangeFlags, CheckSettings, RepositorySource } from "./request.ts";

/** What a review can reach of the repository around its change. */
export interface Surroundings {
  workspace: Workspace | undefined;
  checksWith?: (settings: CheckSettings) => CheckRunner;
}

export interface ReadChange extends Surroundings {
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
  flags: ChangeFlags,
  repository: Repository | undefined,
): Promise<ReadChange> {
  if (flags.diff !== undefined) return readBareDiff(flags.diff);
  if (!repository) {
    throw new InputError(
      "This folder is not in a git repository. Run revtrace inside one, or pass --repo DIR, --diff FILE or --pr URL.",
    );
  }
  return readFromRepository(repository, ChangeSelection.parse(flags));
}

export async function readFromRepository(
  repository: Repository,
  selection: ChangeSelection,
): Promise<ReadChange> {
  const { diff, warnings, revisions, label, untrackedFiles } =
    await repository.readChange(selection);
  return {
    input: { diff, warnings },
    label,
    untrackedFiles,
    source: { root: repository.root, selection, revisions, diffDigest: hash("sha256", diff) },
    ...surroundingsAt(repository, revisions),
  };
}

export function surroundingsAt(repository: Repository, revisions: Revisions): Surroundings {
  return {
    workspace: repository.workspaceAt(revisions),
    checksWith: (settings) => repository.checksAt(revisions, settings),
  };
}

/** A diff may be of any repository, so the one that the user stands in is not consulted. */
async function readBareDiff(file: string): Promise<ReadChange> {
  const fromStdin = file === "-";
  if (fromStdin && process.stdin.isTTY) {
    throw new InputError(
      "--diff - reads a pipe, and there is none. Try: git diff | revtrace --diff -",
    );
  }
  const diff = await readDiff(fromStdin ? process.stdin : file);
  const label = fromStdin ? "the diff on stdin" : file;
  return { input: { diff }, label, untrackedFiles: 0, source: null, workspace: undefined };
}
