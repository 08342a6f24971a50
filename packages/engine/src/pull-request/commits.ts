import { join } from "node:path";
import { InputError } from "@revtrace/core";
import { errorMessage, phrase, setting } from "@revtrace/core/internal";
import type { Trees } from "@revtrace/forge";
import { EMPTY_TREE, type Forge, findForgeKind } from "@revtrace/forge/internal";
import { fetchCommits, type Repository } from "@revtrace/workspace";
import type { RepositoryAccess } from "../change/change.ts";
import { apiWorkspace } from "./api-workspace.ts";
import type { ForgeSource } from "./source.ts";

/** What a review of a change on a forge has to work with. */
export interface ForgeAccess {
  forge: Forge;
  /** The repository that the user stands in or names, which may be an unrelated one. */
  clone: Repository | undefined;
  stateFolder: string;
  signal?: AbortSignal | undefined;
}

/** The two ends of a change: in git, or failing that, as the host lists their files. */
export type Commits = Disposable & ({ repository: Repository } | { trees: Trees; warning: string });

const NOTHING_HELD: Disposable = { [Symbol.dispose]() {} };

export async function openCommits(source: ForgeSource, access: ForgeAccess): Promise<Commits> {
  const { forge, clone, stateFolder, signal } = access;
  const { base, head } = source.revisions;
  const commits = [base, head].filter((commit) => commit !== EMPTY_TREE);
  if (clone && (await clone.holds(commits))) return { ...NOTHING_HELD, repository: clone };
  try {
    const folder = join(stateFolder, "commits");
    return await fetchCommits({ remote: forge.gitRemote(source), commits, folder, signal });
  } catch (error) {
    signal?.throwIfAborted();
    const files = forge.files(source);
    const [before, after] = await Promise.all([files.readTree(base), files.readTree(head)]);
    const listed = before ?? (await files.readFolder(base, ""));
    const outcome = listed
      ? `so files were read through ${forge.kind.name}'s API and the context is thinner: search saw only the changed files, and none counted as generated or vendored.`
      : "and the API lists none of the repository's files. Any config, guidelines and related code that it did not send were left out of this review.";
    const warning = `The commits could not be fetched (${errorMessage(error)}), ${outcome}`;
    return { ...NOTHING_HELD, trees: { base: before, head: after }, warning };
  }
}

export function openWorkspace(
  commits: Commits,
  source: ForgeSource,
  forge: Forge,
  changed: readonly string[],
): RepositoryAccess["workspace"] {
  return "repository" in commits
    ? commits.repository.workspaceAt(source.revisions)
    : apiWorkspace(forge, source, commits.trees, changed);
}

/** Checks run the change's code, so the user must have checked it out themselves. */
export async function allowChecks(
  clone: Repository | undefined,
  { kind, revisions, number }: ForgeSource,
): Promise<(commits: Commits) => RepositoryAccess["checksWith"]> {
  const { head } = revisions;
  if (clone?.hasWorkingTree && (await clone.headCommit()) === head) {
    return (commits) => (settings) => {
      // A shallow clone lacks the base, which was fetched for the review.
      const { root: folder } = "repository" in commits ? commits.repository : clone;
      return clone.checksAt(
        { base: head, head },
        { ...settings, base: { commit: revisions.base, folder } },
      );
    };
  }
  const ref = number === null ? head : findForgeKind(kind).headRef(number);
  throw new InputError(
    phrase`${setting.runChecks} runs the change's code, which Revtrace never checks out.`,
    {
      remedy: phrase`If you trust it, run \`git fetch origin ${ref} && git switch --detach ${head}\` in a clone and review from there, or name it with ${setting.repo}. Otherwise leave out ${setting.runChecks}.`,
      fallback: phrase`If you trust it, check out its head in an earlier step. Otherwise leave out ${setting.runChecks}.`,
    },
  );
}
