import { randomBytes } from "node:crypto";
import { mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, join, resolve, sep } from "node:path";
import { type Lock, tryLock } from "@revtrace/artifact-store/internal";
import { InputError } from "@revtrace/core";
import { errorMessage, phrase, setting } from "@revtrace/core/internal";
import { type FixSite, openFixSite } from "@revtrace/workspace";
import type { Setup } from "../setup.ts";

const LOCK_FOLDER = "revtrace-fix";
const SCRATCH_NAME = /^revtrace-fix-[\da-f]{8}$/;

/**
 * Locks a working tree for one fix, and clears up after a fix that was killed. The fix gets one
 * `scratch` folder, whose name is noted before it is made so that a later command can remove it.
 */
export async function claimWorkingTree(
  setup: Setup,
  site: FixSite,
): Promise<AsyncDisposable & { scratch: string }> {
  const lock = await tryLockSite(site);
  if (!lock) {
    throw new InputError(
      "Another revtrace fix is running in this working tree. Wait for it, or stop it.",
    );
  }
  await settle(setup, site);
  const scratch = resolve(tmpdir(), `revtrace-fix-${randomBytes(4).toString("hex")}`);
  try {
    await writeFile(findScratchNote(site), scratch);
    await mkdir(scratch, { mode: 0o700 });
  } catch (error) {
    lock.release();
    throw new InputError(
      `Can't make a scratch folder (${errorMessage(error)}). Free some space, or set TMPDIR to a folder that you can write to.`,
    );
  }
  return {
    scratch,
    async [Symbol.asyncDispose]() {
      await removeScratch(setup, site);
      lock.release();
    },
  };
}

/** Clears up after a killed fix in the working tree at `root`, and leaves a running one alone. */
export async function settleIfIdle(setup: Setup, root: string): Promise<void> {
  const site = await openFixSite(root);
  const lock = await tryLockSite(site);
  if (!lock) return;
  try {
    await settle(
      setup,
      site,
      `${resolve(setup.cwd)}${sep}`.startsWith(root + sep) ? "" : ` in ${root}`,
    );
  } finally {
    lock.release();
  }
}

async function settle(setup: Setup, site: FixSite, place = ""): Promise<void> {
  await removeScratch(setup, site);
  const undone = await site.undoApply();
  if (!undone) return;
  const { restored, changed } = undone;
  const outcome =
    restored.length > 0 ? `is now undone: ${restored.join(", ")}` : "left nothing to undo";
  setup.warn(phrase`An earlier ${setting.apply}${place} was cut short, and ${outcome}.`);
  for (const path of changed)
    setup.warn(`${path} was edited or staged since, and is left as it is.`);
}

function findScratchNote({ gitDir }: FixSite): string {
  return join(gitDir, LOCK_FOLDER, "scratch");
}

async function removeScratch(setup: Setup, site: FixSite): Promise<void> {
  const note = findScratchNote(site);
  const scratch = await readFile(note, "utf8").catch(() => "");
  if (!SCRATCH_NAME.test(basename(scratch))) return;
  await rm(scratch, { recursive: true, force: true, maxRetries: 3 }).catch((error: unknown) =>
    setup.warn(
      `Can't remove the scratch copy ${scratch} (${errorMessage(error)}). Delete it by hand.`,
    ),
  );
  await rm(note);
}

async function tryLockSite({ gitDir }: FixSite): Promise<Lock | undefined> {
  const folder = join(gitDir, LOCK_FOLDER);
  try {
    await mkdir(folder, { recursive: true, mode: 0o700 });
    return tryLock(folder);
  } catch (error) {
    throw new InputError(
      `Can't write to ${folder} (${errorMessage(error)}). Fix in a clone that you can write to.`,
    );
  }
}
