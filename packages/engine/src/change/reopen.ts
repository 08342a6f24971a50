import { type CheckRunner, type FileDiff, InputError } from "@revtrace/core";
import { phrase, setting } from "@revtrace/core/internal";
import { findRepository } from "@revtrace/workspace";
import type { LocalAddress, RepositoryAccess } from "./change.ts";
import { accessRepository, readFromRepository } from "./local.ts";
import { rebuiltWorkspace } from "./rebuilt-workspace.ts";

const CHECKS_TOO_LATE: CheckRunner = {
  run: () => Promise.reject(new Error("the working tree has moved. Start the review again.")),
};

interface ReopenOptions {
  /** The current repository. It is tried too, since a clone may have moved with its state. */
  here: string | undefined;
  ignore: readonly string[];
  onWarning(message: string): void;
}

/**
 * The repository as an interrupted run saw it, so that its prompts stay the same and its finished
 * calls can be played back.
 */
export async function reopen(
  address: LocalAddress,
  files: readonly FileDiff[],
  { here, ignore, onWarning }: ReopenOptions,
): Promise<RepositoryAccess> {
  const { base, head } = address.revisions;
  for (const root of new Set([address.root, here ?? address.root])) {
    const repository = await findRepository(root);
    const atBase = repository?.workspaceAt({ base, head: base });
    const hasBase = await atBase?.listFiles().then(
      () => true,
      () => false,
    );
    if (!repository || !atBase || !hasBase) continue;
    if (head !== "working-tree" && head !== "index") {
      return accessRepository(repository, address.revisions);
    }
    const now = await readFromRepository(repository, address.selection, async () => ignore).catch(
      () => undefined,
    );
    if (now?.address?.diffDigest === address.diffDigest && now.address.revisions.base === base) {
      return now;
    }
    onWarning(
      "The working tree has moved since this run began. The report is on the change as it was then.",
    );
    return { workspace: rebuiltWorkspace(atBase, files), checksWith: () => CHECKS_TOO_LATE };
  }
  throw new InputError(`This run's repository is no longer at ${address.root}.`, {
    remedy: phrase`Name its new place with ${setting.repo}, or start the review again.`,
  });
}
