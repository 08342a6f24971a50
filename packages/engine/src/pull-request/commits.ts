import { join } from "node:path";
import { InputError } from "@revtrace/core";
import { errorMessage, phrase, setting } from "@revtrace/core/internal";
import {
  type CompletedDiff,
  completeFromGit,
  completeFromTrees,
  type ForgeDiff,
} from "@revtrace/forge";
import { EMPTY_TREE, type Forge, findForgeKind } from "@revtrace/forge/internal";
import { fetchCommits, type ReadOptions, type Repository } from "@revtrace/workspace";
import type { RepositoryAccess } from "../change/change.ts";
import type { ForgeAddress } from "./address.ts";
import { apiWorkspace } from "./api-workspace.ts";

export interface CommitOptions {
  /** The repository that the user stands in or names, which may be an unrelated one. */
  clone: Repository | undefined;
  stateFolder: string;
  runChecks?: boolean | undefined;
  signal?: AbortSignal | undefined;
}

/** The two ends of a change: in git, or failing that, as the host lists their files. */
interface Commits extends RepositoryAccess, Disposable {
  warning?: string;
  /** Checks the host's diff against the commits, and adds what it left out. */
  complete(shown: ForgeDiff, options: ReadOptions): Promise<CompletedDiff>;
}

export async function openCommits(
  forge: Forge,
  address: ForgeAddress,
  changedFiles: readonly { path: string }[],
  { clone, stateFolder, runChecks, signal }: CommitOptions,
): Promise<Commits> {
  const { revisions } = address;
  const { base, head } = revisions;
  const checkout = runChecks ? await demandCheckout(clone, address) : undefined;
  // A shallow clone lacks the base, which is then where it was fetched for the review.
  const checksFrom = (fetched?: Repository): Commits["checksWith"] =>
    checkout &&
    ((settings) => {
      const atBase = { commit: base, folder: (fetched ?? checkout).root };
      return checkout.checksAt({ base: head, head }, { ...settings, base: atBase });
    });
  const inGit = (repository: Repository, release = () => {}): Commits => ({
    workspace: repository.workspaceAt(revisions),
    checksWith: checksFrom(repository),
    complete: async (shown, options) =>
      completeFromGit(shown, await repository.diffAt(revisions, options)),
    [Symbol.dispose]: release,
  });

  const commits = [base, head].filter((commit) => commit !== EMPTY_TREE);
  if (clone && (await clone.holds(commits))) return inGit(clone);
  try {
    const folder = join(stateFolder, "commits");
    const held = await fetchCommits({ remote: forge.gitRemote(address), commits, folder, signal });
    return inGit(held.repository, held[Symbol.dispose]);
  } catch (error) {
    signal?.throwIfAborted();
    const files = forge.files(address);
    const [before, after] = await Promise.all([files.readTree(base), files.readTree(head)]);
    const listed = before ?? (await files.readFolder(base, ""));
    const outcome = listed
      ? `so files were read through ${forge.kind.name}'s API and the context is thinner: search saw only the changed files, and none counted as generated or vendored.`
      : "and the API lists none of the repository's files. Any config, guidelines and related code that it did not send were left out of this review.";
    const trees = { base: before, head: after };
    const changed = [...new Set(changedFiles.map(({ path }) => path))];
    return {
      workspace: apiWorkspace(forge, address, trees, changed),
      checksWith: checksFrom(),
      warning: `The commits could not be fetched (${errorMessage(error)}), ${outcome}`,
      complete: async (shown) => completeFromTrees(shown, trees),
      [Symbol.dispose]() {},
    };
  }
}

/** Checks run the change's code, so the user must have checked it out themselves. */
export async function demandCheckout(
  clone: Repository | undefined,
  { kind, revisions: { head }, number }: ForgeAddress,
): Promise<Repository> {
  if (clone?.hasWorkingTree && (await clone.headCommit()) === head) return clone;
  const ref = number === null ? head : findForgeKind(kind).headRef(number);
  throw new InputError(
    phrase`${setting.runChecks} runs the change's code, which Revtrace never checks out.`,
    {
      remedy: phrase`If you trust it, run \`git fetch origin ${ref} && git switch --detach ${head}\` in a clone and review from there, or name it with ${setting.repo}. Otherwise leave out ${setting.runChecks}.`,
      fallback: phrase`If you trust it, check out its head in an earlier step. Otherwise leave out ${setting.runChecks}.`,
    },
  );
}
