import { messageOf } from "@revtrace/core";
import { findUnfinishedApplies } from "@revtrace/workspace";

/**
 * Takes back each `fix --apply` that was killed in the repository around `folder`, before a
 * command can read half of it. One that can't be taken back doesn't stop the command.
 */
export async function settleKilledApplies(folder: string): Promise<void> {
  // The command itself says what is wrong with a repository that git refuses.
  const roots = await findUnfinishedApplies(folder).catch(() => []);
  for (const root of roots) {
    const { settleIfIdle } = await import("./claim.ts");
    await settleIfIdle(root).catch((error: unknown) => warn(messageOf(error)));
  }
}
