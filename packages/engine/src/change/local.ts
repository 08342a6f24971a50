import { hash } from "node:crypto";
import type { SettingNames, Workspace } from "@revtrace/core";
import { matchPaths } from "@revtrace/core/internal";
import type { ChangeSelection, Repository, Revisions } from "@revtrace/workspace";
import type { Change, LoadIgnore, RepositoryAccess } from "./change.ts";

const MOST_COMMIT_MESSAGES = 20;

export async function readFromRepository(
  repository: Repository,
  selection: ChangeSelection,
  loadIgnore: LoadIgnore,
  settingNames?: SettingNames,
): Promise<Change> {
  const loadIgnored = async (base: Workspace) => matchPaths(await loadIgnore(base));
  const { diff, warnings, revisions, label, untrackedFiles, workspace } =
    await repository.readChange(selection, { loadIgnored, settingNames });
  const commitMessages = await repository.readCommitMessages(revisions, MOST_COMMIT_MESSAGES);
  return {
    input: { diff, warnings, commitMessages },
    label,
    untrackedFiles,
    address: { root: repository.root, selection, revisions, diffDigest: hash("sha256", diff) },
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
