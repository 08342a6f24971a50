import type { DatabaseSync, DatabaseSyncOptions } from "node:sqlite";

const SQLITE_BUSY = 5;

export function openDatabase(file: string, options: DatabaseSyncOptions): DatabaseSync {
  // Loaded on first use, because Node 22 prints a warning when it loads.
  const sqlite = process.getBuiltinModule("node:sqlite");
  return new sqlite.DatabaseSync(file, options);
}

/** Another connection holds a lock that this one needs. */
export function isBusy(error: unknown): boolean {
  // The low byte of an extended result code is its primary code.
  return (
    error instanceof Error && "errcode" in error && Number(error.errcode) % 256 === SQLITE_BUSY
  );
}
