import { join } from "node:path";
import { isBusy, isFileLocked, lockFile } from "@revtrace/sqlite";
import { LOCK_FILE } from "./layout.ts";

/** Long enough to outlast another process's `isLocked`. */
const WAIT_MS = 200;

export interface Lock {
  release(): void;
}

/**
 * Holds an existing folder, through a file named `lock` in it, until release or the end of this
 * process. Undefined when it is held already.
 */
export function tryLock(folder: string): Lock | undefined {
  try {
    return { release: lockFile(join(folder, LOCK_FILE), WAIT_MS) };
  } catch (error) {
    if (isBusy(error)) return undefined;
    throw error;
  }
}

export function isLocked(folder: string): boolean {
  return isFileLocked(join(folder, LOCK_FILE));
}
