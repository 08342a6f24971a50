import { randomBytes } from "node:crypto";
import { mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import { type Lock, tryLock } from "@revtrace/artifact-store";
import { InputError, messageOf } from "@revtrace/core";
import type { FixSite } from "@revtrace/workspace";
import { warn } from "../stderr.ts";

const SCRATCH_NAME = /^revtrace-fix-[\da-f]{8}$/;

/**
 * Takes a working tree for one fix, and clears up after a fix that was killed. From then on all
 * of this process's temporary files go in one folder, whose name is noted before it is made.
 */
export async function claim(site: FixSite): Promise<AsyncDisposable> {
  const folder = join(site.gitDir, "revtrace-fix");
  const lock = await lockOf(folder);
  const note = join(folder, "scratch");
  const clear = async (): Promise<void> => {
    const scratch = await readFile(note, "utf8").catch(() => "");
    if (!SCRATCH_NAME.test(basename(scratch))) return;
    await rm(scratch, { recursive: true, force: true, maxRetries: 3 }).catch((error: unknown) =>
      warn(`Can't remove the scratch copy ${scratch} (${messageOf(error)}). Delete it by hand.`),
    );
    await rm(note);
  };

  await clear();
  const undone = await site.undoApply();
  if (undone) {
    const { restored, changed } = undone;
    const outcome =
      restored.length > 0 ? `is now undone: ${restored.join(", ")}` : "left nothing to undo";
    warn(`An earlier --apply was cut short, and ${outcome}.`);
    for (const path of changed) warn(`${path} was edited or staged since, and is left as it is.`);
  }
  const scratch = resolve(tmpdir(), `revtrace-fix-${randomBytes(4).toString("hex")}`);
  try {
    await writeFile(note, scratch);
    await mkdir(scratch, { mode: 0o700 });
  } catch (error) {
    throw new InputError(
      `Can't make a scratch folder (${messageOf(error)}). Free some space, or set TMPDIR to a folder that you can write to.`,
    );
  }
  Object.assign(process.env, { TMPDIR: scratch, TEMP: scratch });
  return {
    async [Symbol.asyncDispose]() {
      await clear();
      lock.release();
    },
  };
}

async function lockOf(folder: string): Promise<Lock> {
  let lock: Lock | undefined;
  try {
    await mkdir(folder, { recursive: true, mode: 0o700 });
    lock = tryLock(folder);
  } catch (error) {
    throw new InputError(
      `Can't write to ${folder} (${messageOf(error)}). Fix in a clone that you can write to.`,
    );
  }
  if (lock) return lock;
  throw new InputError(
    "Another revtrace fix is running in this working tree. Wait for it, or stop it.",
  );
}
