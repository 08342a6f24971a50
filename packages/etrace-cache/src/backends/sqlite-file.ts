import { statSync, writeFileSync } from "node:fs";
import type { DatabaseSync } from "node:sqlite";
import { openDatabase, readErrorCode } from "@revtrace/sqlite";
import pLimit from "p-limit";
import { newerReleaseError, setAside, type Warn, withFileLock } from "./files.ts";

const VERSION = 1;
/** Marks the file as our database: "RvEt" in ASCII. */
const APPLICATION_ID = 0x52764574;
const BUSY_TIMEOUT_MS = 30_000;
const SQLITE_CORRUPT = 11;
const SQLITE_NOTADB = 26;

/** Bodies have their own table, so that finding and counting records reads none of them. */
const SCHEMA = `
  PRAGMA auto_vacuum = FULL;
  PRAGMA journal_mode = WAL;
  BEGIN IMMEDIATE;
  CREATE TABLE records (
    seq INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL UNIQUE, kind TEXT NOT NULL,
    repository TEXT NOT NULL, storedAt REAL NOT NULL, bytes INTEGER NOT NULL, head TEXT NOT NULL
  );
  CREATE TABLE bodies (seq INTEGER PRIMARY KEY, tags TEXT NOT NULL, body TEXT NOT NULL);
  CREATE TABLE tags (tag TEXT, seq INTEGER, PRIMARY KEY (tag, seq)) WITHOUT ROWID;
  CREATE TABLE totals (entries INTEGER NOT NULL, bytes INTEGER NOT NULL);
  INSERT INTO totals VALUES (0, 0);
  CREATE TRIGGER added AFTER INSERT ON records BEGIN
    UPDATE totals SET entries = entries + 1, bytes = bytes + new.bytes;
  END;
  CREATE TRIGGER removed AFTER DELETE ON records BEGIN
    UPDATE totals SET entries = entries - 1, bytes = bytes - old.bytes;
    DELETE FROM tags WHERE seq = old.seq
      AND tag IN (SELECT value FROM json_each((SELECT tags FROM bodies WHERE seq = old.seq)));
    DELETE FROM bodies WHERE seq = old.seq;
  END;
  PRAGMA application_id = ${APPLICATION_ID};
  PRAGMA user_version = ${VERSION};
  COMMIT;
`;

/** The cache's database: opened on first use, created if need be, and set aside if damaged. */
export class SqliteFile {
  readonly #path: string;
  readonly #warn: Warn;
  readonly #inTurn = pLimit(1);
  #database: DatabaseSync | undefined;
  /** Of the file that was last opened. */
  #openedInode: bigint | undefined;

  constructor(path: string, warn: Warn) {
    this.#path = path;
    this.#warn = warn;
  }

  /** Runs `work` in one transaction. */
  run<T>(access: "read" | "write", work: (database: DatabaseSync) => T): Promise<T> {
    return this.#inTurn(async () => {
      try {
        return await this.#transact(access, work);
      } catch (error) {
        // Whatever went wrong with a file that has since been replaced, the new one may work.
        if (!isDamage(error) && this.#inode() === this.#openedInode) throw error;
        await withFileLock(this.#path, async () => {
          if (this.#inode() !== this.#openedInode) return;
          await setAside(this.#path, this.#warn, ["-wal", "-shm"]);
        });
        return this.#transact(access, work);
      }
    });
  }

  close(): Promise<void> {
    return this.#inTurn(async () => this.#disconnect());
  }

  async #transact<T>(access: "read" | "write", work: (database: DatabaseSync) => T): Promise<T> {
    // Another process may have set the file aside, or someone deleted it.
    if (this.#inode() !== this.#openedInode) this.#disconnect();
    try {
      const database = this.#database ?? (await this.#open());
      database.exec(access === "write" ? "BEGIN IMMEDIATE" : "BEGIN");
      const result = work(database);
      database.exec("COMMIT");
      return result;
    } catch (error) {
      // Closing rolls back, and the next call starts afresh.
      this.#disconnect();
      throw error;
    }
  }

  async #open(): Promise<DatabaseSync> {
    const connect = (): DatabaseSync => {
      this.#disconnect();
      this.#openedInode = this.#inode();
      this.#database = openDatabase(this.#path, { timeout: BUSY_TIMEOUT_MS });
      this.#database.exec("PRAGMA synchronous = NORMAL");
      return this.#database;
    };
    if (this.#inode() !== undefined) {
      const database = connect();
      // A file that was set aside just now must not be paired with its successor's log.
      if (!this.#isNew(database) && this.#inode() === this.#openedInode) return database;
      this.#disconnect();
    }
    // SQLite does not wait for its own locks while it switches a file to WAL.
    return withFileLock(this.#path, async () => {
      // It holds reviewed code. SQLite gives its log the same permissions.
      if (this.#inode() === undefined) writeFileSync(this.#path, "", { flag: "a", mode: 0o600 });
      const database = connect();
      this.#openedInode = this.#inode();
      if (this.#isNew(database)) database.exec(SCHEMA);
      return database;
    });
  }

  #disconnect(): void {
    this.#database?.close();
    this.#database = undefined;
  }

  #isNew(database: DatabaseSync): boolean {
    const { version, application, objects } = database
      .prepare(
        `SELECT user_version AS version, application_id AS application,
           (SELECT count(*) FROM sqlite_schema) AS objects
         FROM pragma_user_version, pragma_application_id`,
      )
      .get() as { version: number; application: number; objects: number };
    if (objects === 0 && version === 0) return true;
    if (application !== APPLICATION_ID) {
      throw new Error(`${this.#path} is another program's database. Use another path.`);
    }
    if (version > VERSION) throw newerReleaseError(this.#path);
    return false;
  }

  #inode(): bigint | undefined {
    return statSync(this.#path, { bigint: true, throwIfNoEntry: false })?.ino;
  }
}

function isDamage(error: unknown): boolean {
  return [SQLITE_CORRUPT, SQLITE_NOTADB].includes(readErrorCode(error) ?? 0);
}
