import { wordError } from "@revtrace/core";
import { findUnfinishedApplies } from "@revtrace/workspace/internal";
import { type Setup, startFolder } from "../setup.ts";

/**
 * Takes back each fix that was killed while it was applied in the repository, before a
 * command can read half of it. One that can't be taken back doesn't stop the command.
 */
export async function undoKilledFixes(setup: Setup): Promise<void> {
  // The command itself says what is wrong with a repository that git refuses.
  const roots = await findUnfinishedApplies(startFolder(setup)).catch(() => []);
  for (const root of roots) {
    const { settleIfIdle } = await import("./claim.ts");
    await settleIfIdle(setup, root).catch((error: unknown) =>
      setup.warn(wordError(error, setup.settingNames)),
    );
  }
}
