import { type CheckRunner, type FileDiff, InputError } from "@revtrace/core";
import { matchPaths } from "@revtrace/stages";
import { findRepository } from "@revtrace/workspace";
import { readFromRepository, type RepositoryAccess, accessRepository } from "./local.ts";
import { rebuiltWorkspace } from "./rebuilt-workspace.ts";
import type { RepositorySource } from "../review/request.ts";

const CHECKS_TOO_LATE: CheckRunner = {
  run: () => Promise.reject(new Error("the working tree has moved. Start the review again.")),
};

/**
 * The repository as an interrupted run saw it, so that its prompts stay the same and its finished
 * calls can be played back. `here` is tried too, since a clone may have moved with its state.
 */
export async function reopen(
  source: RepositorySource,
  files: readonly FileDiff[],
  here: string | undefined,
  ignored: readonly string[],
): Promise<RepositoryAccess> {
  const { base, head } = source.revisions;
  for (const root of new Set([source.root, here ?? source.root])) {
    const repository = await findRepository(root);
    const atBase = repository?.workspaceAt({ base, head: base });
    const hasBase = await atBase?.listFiles().then(
      () => true,
      () => false,
    );
    if (!repository || !atBase || !hasBase) continue;
    if (head !== "working-tree" && head !== "index") {
      return accessRepository(repository, source.revisions);
    }
    const options = { loadIgnored: async () => matchPaths(ignored) };
    const now = await readFromRepository(repository, source.selection, options).catch(
      () => undefined,
    );
    if (now?.source?.diffDigest === source.diffDigest && now.source.revisions.base === base) {
      return now;
    }
    warn(
      "The working tree has moved since this run began. The report is on the change as it was then.",
    );
    return { workspace: rebuiltWorkspace(atBase, files), checksWith: () => CHECKS_TOO_LATE };
  }
  throw new InputError(
    `This run's repository is no longer at ${source.root}. Name its new place with --repo, or start the review again.`,
  );
}
