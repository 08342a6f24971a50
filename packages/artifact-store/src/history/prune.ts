import { rmSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "@revtrace/core";
import { errorMessage, phrase, setting } from "@revtrace/core/internal";
import { z } from "zod";
import { MANIFEST_FILE, runFolder, runIdsIn } from "../layout.ts";
import { type Lock, tryLock } from "../lock.ts";
import { parseStartTime } from "../run-id.ts";
import type { SharedRuns } from "./record.ts";

const DAY_MS = 86_400_000;

/** With both, a run goes only if it is old and is not among the newest. */
export const PruneRule = z
  .object({ keep: z.int().min(0).optional(), olderThanDays: z.number().min(0).optional() })
  .refine(({ keep, olderThanDays }) => keep !== undefined || olderThanDays !== undefined);
export type PruneRule = z.infer<typeof PruneRule>;

export const PruneResult = z.object({
  schemaVersion: z.literal(1),
  removed: z.array(z.string()),
  /** The runs that were due, but that a live process holds. */
  running: z.array(z.string()),
  kept: z.int(),
});
export type PruneResult = z.infer<typeof PruneResult>;

/**
 * Goes by the folders' names, so damaged runs go too, and nothing that isn't a run does. The
 * `shared` runs count as well, and go first, so that no folder is deleted if that fails.
 */
export async function pruneRuns(
  stateDir: string,
  rule: PruneRule,
  shared?: SharedRuns,
): Promise<PruneResult> {
  if (!PruneRule.safeParse(rule).success) {
    throw new InputError(
      phrase`Say which runs to prune: how many to keep (${setting.keep} N), their age (${setting.olderThanDays} DAYS), or both.`,
    );
  }
  const refuse = (error: unknown): never => {
    throw new InputError(`Can't prune the shared runs. ${errorMessage(error)}`);
  };
  const sharedIds = (await shared?.ids().catch(refuse)) ?? [];
  const here = new Set(runIdsIn(stateDir));
  const ids = [...new Set([...here, ...sharedIds])].sort().reverse();
  const cutoff =
    rule.olderThanDays === undefined ? Infinity : Date.now() - rule.olderThanDays * DAY_MS;
  const due = ids.slice(rule.keep).filter((id) => parseStartTime(id) <= cutoff);
  await shared?.remove(due).catch(refuse);
  const removed: string[] = [];
  const running: string[] = [];
  for (const id of due) {
    (!here.has(id) || removeUnlessHeld(runFolder(stateDir, id)) ? removed : running).push(id);
  }
  return { schemaVersion: 1, removed, running, kept: ids.length - removed.length };
}

function removeUnlessHeld(folder: string): boolean {
  let lock: Lock | undefined;
  try {
    lock = tryLock(folder);
    if (!lock) return false;
  } catch {
    // If the lock can't be opened, as when another prune just removed the folder, nobody holds it.
  }
  try {
    // Without its manifest nobody can resume the run. Windows won't remove the lock while it is held.
    rmSync(join(folder, MANIFEST_FILE), { force: true });
    lock?.release();
    rmSync(folder, { recursive: true, force: true, maxRetries: 2 });
    return true;
  } catch (error) {
    lock?.release();
    throw new InputError(`Can't remove ${folder} (${errorMessage(error)}). Delete it by hand.`);
  }
}
