import { hash } from "node:crypto";
import { resolve } from "node:path";
import type { Readable } from "node:stream";
import type { SettingNames, Workspace } from "@revtrace/core";
import { matchPaths } from "@revtrace/stages/internal";
import {
  type ChangeSelection,
  type Repository,
  type Revisions,
  readSavedDiff,
} from "@revtrace/workspace";
import type { Change, LoadIgnore, RepositoryAccess } from "./change.ts";

export async function readFromRepository(
  repository: Repository,
  selection: ChangeSelection,
  loadIgnore: LoadIgnore,
  settingNames?: SettingNames,
): Promise<Change> {
  const loadIgnored = async (base: Workspace) => matchPaths(await loadIgnore(base));
  const { diff, warnings, revisions, label, untrackedFiles, workspace } =
    await repository.readChange(selection, { loadIgnored, settingNames });
  return {
    input: { diff, warnings },
    label,
    untrackedFiles,
    source: { root: repository.root, selection, revisions, diffDigest: hash("sha256", diff) },
    ...accessRepository(repository, revisions),
    workspace,
  };
}

export function accessRepository(repository: Repository, revisions: Revisions): RepositoryAccess {
  return {
    workspace: repository.workspaceAt(revisions),
    checksWith: (settings) => repository.checksAt(revisions, settings),
  };
}

/** A diff may be of any repository, so the one around `cwd` gives it no context. */
export async function readBareDiff(
  diff: string | Readable,
  cwd: string,
  loadIgnore: LoadIgnore,
): Promise<Change> {
  const isFile = typeof diff === "string";
  const input = await readSavedDiff(isFile ? resolve(cwd, diff) : diff, {
    loadIgnored: async () => matchPaths(await loadIgnore(undefined)),
  });
  const label = isFile ? diff : "the diff on stdin";
  return { input, label, untrackedFiles: 0, source: null, workspace: undefined };
}
