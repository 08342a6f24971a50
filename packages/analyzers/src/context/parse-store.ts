import { hash } from "node:crypto";
import { closeSync, existsSync, mkdirSync, openSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import type { DatabaseSync } from "node:sqlite";
import { crc32 } from "node:zlib";
import { openDatabase, readErrorCode } from "@revtrace/sqlite";
import { CODE_DIGEST } from "../code-digest.ts";

const MOST_BYTES = 256_000_000;
const MOST_UNSAVED_BYTES = 16_000_000;
/** After a longer wait for another run's write, parsing again is quicker. */
const WAIT_MS = 200;
/** SQLITE_ERROR, as for a table of another shape, SQLITE_CORRUPT and SQLITE_NOTADB. */
const DAMAGE_CODES = new Set<number | undefined>([1, 11, 26]);
/** Entries hold numbers in this machine's byte order, and objects in this V8's format. */
const VERSION = hash("sha256", `${CODE_DIGEST} ${process.arch} ${process.versions.v8}`).slice(
  0,
  12,
);

type Row = { at: number; checksum: number; value: Uint8Array };

/**
 * Keeps what was read from files between runs. It only saves time, so whatever goes wrong with it is
 * a miss. Without a file, it keeps nothing.
 */
export class ParseStore implements Disposable {
  #file: string | undefined;
  #database: DatabaseSync | undefined;
  readonly #mostBytes: number;
  readonly #unsaved = new Map<string, Uint8Array>();
  #unsavedBytes = 0;

  constructor(file: string | undefined, mostBytes = MOST_BYTES) {
    this.#file = file;
    this.#mostBytes = mostBytes;
  }

  /** Those of the keys that have a whole entry. */
  read(keys: readonly string[]): Map<string, Uint8Array> {
    const found = new Map<string, Uint8Array>();
    this.#attempt((database) => {
      const rows = database
        .prepare(
          `SELECT wanted.key AS at, checksum, parsed.value FROM json_each(?) AS wanted
           JOIN parsed ON parsed.key = ? || wanted.value`,
        )
        .all(JSON.stringify(keys), VERSION) as Row[];
      for (const { at, checksum, value } of rows) {
        const key = keys[at] ?? "";
        if (value instanceof Uint8Array && checksum === computeChecksum(key, value)) {
          found.set(key, value);
        }
      }
    });
    return found;
  }

  write(key: string, value: Uint8Array): void {
    if (this.#file === undefined) return;
    this.#unsaved.set(key, value);
    this.#unsavedBytes += value.length;
    if (this.#unsavedBytes > MOST_UNSAVED_BYTES) this.#save();
  }

  [Symbol.dispose](): void {
    if (this.#unsaved.size > 0) this.#save();
    this.#close();
  }

  #save(): void {
    this.#attempt((database) => {
      database.exec("BEGIN IMMEDIATE");
      const insert = database.prepare("INSERT OR REPLACE INTO parsed VALUES (?, ?, ?)");
      for (const [key, value] of this.#unsaved) {
        insert.run(VERSION + key, computeChecksum(key, value), value);
      }
      const used = database.prepare(
        `SELECT (page_count - freelist_count) * page_size AS bytes
         FROM pragma_page_count, pragma_freelist_count, pragma_page_size`,
      );
      const dropOldest = database.prepare(
        "DELETE FROM parsed WHERE rowid <= (SELECT (3 * min(rowid) + max(rowid)) / 4 FROM parsed)",
      );
      while (Number(used.get()?.bytes) > this.#mostBytes && dropOldest.run().changes > 0);
      database.exec("COMMIT");
    });
    this.#unsaved.clear();
    this.#unsavedBytes = 0;
  }

  /** After a failure this run goes on without the file, and the next makes a damaged one anew. */
  #attempt(work: (database: DatabaseSync) => void): void {
    const file = this.#file;
    if (file === undefined) return;
    try {
      work(this.#database ?? this.#open(file));
    } catch (error) {
      this.#close();
      try {
        if (DAMAGE_CODES.has(readErrorCode(error))) rmSync(file);
      } catch {}
    }
  }

  #open(file: string): DatabaseSync {
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    // SQLite would make it readable by all.
    if (!existsSync(file)) closeSync(openSync(file, "a", 0o600));
    this.#database = openDatabase(file, { timeout: WAIT_MS });
    // The checksums stand in for waiting for the disk.
    this.#database.exec(`PRAGMA synchronous = OFF;
      CREATE TABLE IF NOT EXISTS parsed (key TEXT PRIMARY KEY, checksum INTEGER, value BLOB)`);
    return this.#database;
  }

  #close(): void {
    this.#database?.close();
    [this.#database, this.#file] = [undefined, undefined];
  }
}

function computeChecksum(key: string, value: Uint8Array): number {
  return crc32(value, crc32(key));
}
