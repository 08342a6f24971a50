// A run is held through an exclusive transaction on an empty SQLite file. That is the one lock of
// the operating system that Node offers: it ends with its process, however that dies, so there is
// no timeout to wait for and no process id to mistake for another.
import { join } from "node:path";
import type { DatabaseSync } from "node:sqlite";
import { LOCK_FILE } from "./layout.ts";
import { isBusy, openDatabase } from "./sqlite.ts";

/** Long enough to outlast another process's `isLocked`. */
const WAIT_MS = 200;

/** Keeps the garbage collector from closing a connection, which would end its lock. */
const held = new Set<DatabaseSync>();

export interface Lock {
  release(): void;
}

/**
 * Holds an existing folder, through a file named `lock` in it, until release or the end of this
 * process. Undefined when it is held already.
 */
export function tryLock(folder: string): Lock | undefined {
  const database = openDatabase(join(folder, LOCK_FILE), { timeout: WAIT_MS });
  try {
    database.exec("PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE");
  } catch (error) {
    database.close();
    if (isBusy(error)) return undefined;
    throw error;
  }
  held.add(database);
  return {
    release(): void {
      if (held.delete(database)) database.close();
    },
  };
}

/** Writes nothing. */
export function isLocked(folder: string): boolean {
  let database: DatabaseSync | undefined;
  try {
    database = openDatabase(join(folder, LOCK_FILE), { readOnly: true });
    database.exec("PRAGMA schema_version");
    return false;
  } catch (error) {
    return isBusy(error);
  } finally {
    database?.close();
  }
}
