import {
  type CacheBackend,
  type CacheRecord,
  type Limits,
  measureRecord,
  type RepositoryTotals,
} from "./backend.ts";
import type { Warn } from "./files.ts";
import { SqliteFile } from "./sqlite-file.ts";

/** Reads only what a call asks for, so a fresh process need not load the cache. */
export class SqliteBackend implements CacheBackend {
  readonly #file: SqliteFile;

  constructor(path: string, warn: Warn) {
    this.#file = new SqliteFile(path, warn);
  }

  put(records: readonly CacheRecord[], { maxEntries, maxBytes }: Limits): Promise<void> {
    return this.#file.run("write", (database) => {
      const replace = database.prepare("DELETE FROM records WHERE id = ?");
      const addRecord = database.prepare("INSERT INTO records VALUES (NULL, ?, ?, ?, ?, ?, ?)");
      const addBody = database.prepare("INSERT INTO bodies VALUES (?, ?, ?)");
      const addTags = database.prepare("INSERT INTO tags SELECT value, ? FROM json_each(?)");
      const evictOldest = database.prepare(
        `DELETE FROM records WHERE seq = (SELECT min(seq) FROM records)
           AND (SELECT entries > ? OR bytes > ? FROM totals)`,
      );
      for (const record of records) {
        const { id, kind, repository, storedAt, head, body } = record;
        const tags = JSON.stringify(record.tags);
        replace.run(id);
        const added = addRecord.run(id, kind, repository, storedAt, measureRecord(record), head);
        addBody.run(added.lastInsertRowid, tags, body);
        addTags.run(added.lastInsertRowid, tags);
      }
      while (evictOldest.run(maxEntries, maxBytes).changes > 0);
    });
  }

  async get(ids: readonly string[]): Promise<Map<string, string>> {
    const rows = await this.#select<Pick<CacheRecord, "id" | "body">>(
      `SELECT id, body FROM records JOIN bodies USING (seq)
       WHERE id IN (SELECT value FROM json_each(?))`,
      JSON.stringify(ids),
    );
    return new Map(rows.map(({ id, body }) => [id, body]));
  }

  find(tags: readonly string[], limit: number): Promise<Pick<CacheRecord, "id" | "head">[]> {
    return this.#select(
      `SELECT id, head FROM records WHERE seq IN (
         SELECT found.seq FROM json_each(?) AS wanted CROSS JOIN records AS found
         WHERE found.seq IN (SELECT seq FROM tags WHERE tag = wanted.value ORDER BY seq DESC LIMIT ?)
       ) ORDER BY seq DESC`,
      JSON.stringify(tags),
      limit,
    );
  }

  remove(tags?: readonly string[]): Promise<number> {
    return this.#file.run("write", (database) => {
      if (!tags) {
        database.exec("DELETE FROM tags; DELETE FROM bodies");
        return Number(database.prepare("DELETE FROM records").run().changes);
      }
      const remove = database.prepare(
        `DELETE FROM records
         WHERE seq IN (SELECT seq FROM tags WHERE tag IN (SELECT value FROM json_each(?)))`,
      );
      return Number(remove.run(JSON.stringify(tags)).changes);
    });
  }

  list(): Promise<Omit<CacheRecord, "tags">[]> {
    return this.#select(
      `SELECT id, kind, repository, storedAt, head, body
       FROM records JOIN bodies USING (seq) ORDER BY seq`,
    );
  }

  totals(): Promise<RepositoryTotals[]> {
    return this.#select(
      `SELECT repository, sum(kind = 'etrace') AS etraces, sum(kind = 'result') AS results,
         sum(bytes) AS bytes
       FROM records GROUP BY repository`,
    );
  }

  close(): Promise<void> {
    return this.#file.close();
  }

  #select<Row>(sql: string, ...values: (string | number)[]): Promise<Row[]> {
    return this.#file.run("read", (database) =>
      database
        .prepare(sql)
        .all(...values)
        .map((row) => ({ ...row }) as Row),
    );
  }
}
