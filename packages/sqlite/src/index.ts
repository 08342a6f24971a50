import type { DatabaseSync, DatabaseSyncOptions } from "node:sqlite";

const SQLITE_BUSY = 5;

export function openDatabase(file: string, options: DatabaseSyncOptions): DatabaseSync {
  // Loaded on first use, because Node 22 prints a warning when it loads.
  const sqlite = process.getBuiltinModule("node:sqlite");
  return new sqlite.DatabaseSync(file, options);
}

/** The primary result code, which is the low byte of an extended one. */
export function readErrorCode(error: unknown): number | undefined {
  return error instanceof Error && "errcode" in error ? Number(error.errcode) % 256 : undefined;
}

/** Another connection holds a lock that this one needs. */
export function isBusy(error: unknown): boolean {
  return readErrorCode(error) === SQLITE_BUSY;
}

/** Keeps the garbage collector from closing a connection, which would end its lock. */
const held = new Set<DatabaseSync>();

/**
 * Locks a file and returns the function that unlocks it. Throws an error that `isBusy` knows if the
 * file is still locked after `waitMs`, during which this process does nothing else.
 *
 * The lock is an exclusive transaction on an empty SQLite file, the only lock of the operating
 * system that Node offers. It ends with its process, however that dies, so it can't go stale.
 */
export function lockFile(file: string, waitMs = 0): () => void {
  const database = openDatabase(file, { timeout: waitMs });
  try {
    database.exec("PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE");
  } catch (error) {
    database.close();
    throw error;
  }
  held.add(database);
  return () => {
    if (held.delete(database)) database.close();
  };
}

/** Writes nothing. */
export function isFileLocked(file: string): boolean {
  try {
    const database = openDatabase(file, { readOnly: true });
    try {
      database.exec("PRAGMA schema_version");
    } finally {
      database.close();
    }
    return false;
  } catch (error) {
    return isBusy(error);
  }
}
