// A copy of what the runs' folders say, which is quicker to read. It holds nothing of its own.
import { rmSync } from "node:fs";
import { dirname, join } from "node:path";
import type { DatabaseSync } from "node:sqlite";
import { InputError } from "@revtrace/core";
import { errorMessage } from "@revtrace/core/internal";
import { isBusy, openDatabase } from "@revtrace/sqlite";
import { z } from "zod";
import { makePrivateFolder } from "../layout.ts";
import type { Warn } from "../stored-file.ts";
import { RunRecord } from "./record.ts";

/** Change it with the table or with `RunRecord`. Each release then keeps an index of its own. */
const VERSION = 3;
const BUSY_WAIT_MS = 1000;

export interface IndexEntry {
  record: RunRecord;
  /** The state of the run's folder when the record was read from it. */
  stamp: string;
}

type Work<T> = (index: DatabaseSync) => T;

/**
 * Runs `work` on the state folder's index. A damaged index is replaced by an empty one, and one
 * that can't be replaced by one in memory, so `work` must be safe to repeat.
 */
export function withIndex<T>(stateDir: string, warn: Warn, work: Work<T>): T {
  const file = join(stateDir, "history", `index-v${VERSION}.sqlite`);
  const onDisk = (): T => {
    makePrivateFolder(dirname(file));
    return withDatabase(file, work);
  };
  try {
    try {
      return onDisk();
    } catch (error) {
      if (error instanceof InputError || isBusy(error)) throw error;
      for (const path of [file, `${file}-journal`]) rmSync(path, { force: true });
      return onDisk();
    }
  } catch (error) {
    if (error instanceof InputError) throw error;
    warn(`Can't use ${file} (${errorMessage(error)}), so every run is read from its folder.`);
    return withDatabase(":memory:", work);
  }
}

function withDatabase<T>(file: string, work: Work<T>): T {
  const database = openDatabase(file, { timeout: BUSY_WAIT_MS });
  try {
    // The second index answers `readStamps` without reading the records.
    database.exec(`
      PRAGMA synchronous = OFF;
      CREATE TABLE IF NOT EXISTS runs (id TEXT PRIMARY KEY, stamp TEXT NOT NULL, record TEXT NOT NULL);
      CREATE INDEX IF NOT EXISTS stamps ON runs (id, stamp);
    `);
    return work(database);
  } finally {
    // This also rolls back an update that failed.
    database.close();
  }
}

/** By run id. */
export function readStamps(index: DatabaseSync): Map<string, string> {
  const rows = index.prepare("SELECT id, stamp FROM runs").all();
  return new Map(rows.map(({ id, stamp }) => [String(id), String(stamp)]));
}

/** Newest first. */
export function readRecords(index: DatabaseSync, limit = -1): RunRecord[] {
  const query = index.prepare("SELECT record FROM runs ORDER BY id DESC LIMIT ?");
  // Compiled, and checked in place: copying every record is a large part of what `stats` takes.
  const schema = z.compile(RunRecord);
  return Array.from(query.iterate(limit), (row) => {
    const record: unknown = JSON.parse(String(row.record));
    if (!z.validate(schema, record)) throw new Error("a record is damaged");
    return record;
  });
}

/** All or nothing. */
export function updateIndex(index: DatabaseSync, put: IndexEntry[], remove: string[]): void {
  if (put.length + remove.length === 0) return;
  const removal = index.prepare("DELETE FROM runs WHERE id = ?");
  const insertion = index.prepare("INSERT OR REPLACE INTO runs VALUES (?, ?, ?)");
  index.exec("BEGIN IMMEDIATE");
  for (const id of remove) removal.run(id);
  for (const { record, stamp } of put) insertion.run(record.runId, stamp, JSON.stringify(record));
  index.exec("COMMIT");
}
