import { wordError } from "@revtrace/core";
import { findUnfinishedApplies } from "@revtrace/workspace/internal";
import { type Context, startFolder } from "../context.ts";

/**
 * Takes back each fix that was killed while it was applied in the repository, before a
 * command can read half of it. One that can't be taken back doesn't stop the command.
 */
export async function undoKilledFixes(context: Context): Promise<void> {
  // The command itself says what is wrong with a repository that git refuses.
  const roots = await findUnfinishedApplies(startFolder(context)).catch(() => []);
  for (const root of roots) {
    const { settleIfIdle } = await import("./claim.ts");
    await settleIfIdle(context, root).catch((error: unknown) =>
      context.warn(wordError(error, context.settingNames)),
    );
  }
}
