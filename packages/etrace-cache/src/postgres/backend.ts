import type { Database } from "@revtrace/postgres";
import {
  type CacheBackend,
  type CacheRecord,
  type Limits,
  measureRecord,
  type RepositoryTotals,
} from "../backends/backend.ts";
import { toStoredVector } from "./vectors.ts";

type Found = Pick<CacheRecord, "id" | "head">;
type Listed = Omit<CacheRecord, "tags">;

const OWN = "(SELECT id FROM revtrace.repositories WHERE name = $1)";
/** Records in one statement, so that none outlasts the timeout however large the cache is. */
const PAGE = 200;
/** How many of the closest sketches are ranked by their cosine. */
const SHORTLIST = 400;

export function readOnlyError(): Error {
  return new Error("This store was opened read-only.");
}

/**
 * Sees only the rows of its database's repository. Heads and bodies are JSON, which escapes the NULs
 * and lone surrogates that PostgreSQL's text refuses; a record's own `repository` is made JSON here.
 */
export class PostgresBackend implements CacheBackend {
  readonly shared = true;
  readonly #database: Database;
  readonly #readOnly: boolean;

  constructor(database: Database, readOnly: boolean) {
    this.#database = database;
    this.#readOnly = readOnly;
  }

  get outage(): Error | undefined {
    return this.#database.outage;
  }

  async put(records: readonly CacheRecord[], { maxEntries, maxBytes }: Limits): Promise<void> {
    if (this.#readOnly) return;
    const lastPlaces = new Map(records.map(({ id }, place) => [id, place]));
    const rows = records
      .filter(({ id }, place) => lastPlaces.get(id) === place)
      .map((record, index) => ({
        ...record,
        ...(record.kind === "etrace" && toStoredVector(record.repository, record.head)),
        place: index + 1,
        repository: JSON.stringify(record.repository),
        bytes: measureRecord(record),
      }));
    const batch = JSON.stringify({ ids: [...lastPlaces.keys()], records: rows });
    const call = "SELECT revtrace.put_records($1, $2, $3, $4)";
    await this.#database.query(call, batch, maxEntries, maxBytes);
  }

  async get(ids: readonly string[]): Promise<Map<string, string>> {
    const bodies = new Map<string, string>();
    for (let start = 0; start < ids.length; start += PAGE) {
      const rows = await this.#database.query<Pick<CacheRecord, "id" | "body">>(
        `SELECT id, body FROM unnest($2::text[]) AS wanted, LATERAL (
           SELECT id, body FROM revtrace.records WHERE id = wanted AND scope = ${OWN} LIMIT 1
         ) AS found`,
        ids.slice(start, start + PAGE),
      );
      for (const { id, body } of rows) bodies.set(id, body);
    }
    return bodies;
  }

  find(tags: readonly string[], limit: number): Promise<Found[]> {
    return this.#database.query(
      `SELECT id, head FROM (
         SELECT DISTINCT scope, seq FROM unnest($2::text[]) AS wanted, LATERAL (
           SELECT scope, seq FROM revtrace.tags WHERE tag = wanted AND scope = ${OWN}
           ORDER BY seq DESC LIMIT $3
         ) AS newest
       ) AS tagged, LATERAL (
         SELECT id, head FROM revtrace.records WHERE scope = tagged.scope AND seq = tagged.seq LIMIT 1
       ) AS found ORDER BY seq DESC`,
      tags,
      limit,
    );
  }

  nearest(repository: string, head: string, limit: number): Promise<Found[]> {
    const { space, sketch, embedding } = toStoredVector(repository, head);
    const call = "SELECT * FROM revtrace.nearest_records($1, $2, $3, $4, $5, $6)";
    return this.#database.query(call, space, sketch, embedding, Math.max(SHORTLIST, limit), limit);
  }

  async remove(tags?: readonly string[]): Promise<number> {
    if (this.#readOnly) throw readOnlyError();
    for (let total = 0; ; ) {
      const [{ removed } = { removed: 0 }] = await this.#database.query<{ removed: number }>(
        "SELECT revtrace.remove_records($1, $2, $3) AS removed",
        tags ?? null,
        PAGE,
      );
      if (removed === 0) return total;
      total += removed;
    }
  }

  async list(): Promise<Listed[]> {
    // By id, since a record that is replaced between two pages comes up again.
    const records = new Map<string, Listed>();
    for (let after = "0"; ; ) {
      const rows = await this.#database.query<Listed & { seq: string }>(
        `SELECT seq, id, kind, repository, stored_at AS "storedAt", head, body
         FROM revtrace.records WHERE scope = ${OWN} AND seq > $2 ORDER BY seq LIMIT ${PAGE}`,
        after,
      );
      for (const { seq, ...record } of rows) {
        records.delete(record.id);
        records.set(record.id, { ...record, repository: JSON.parse(record.repository) });
        after = seq;
      }
      if (rows.length < PAGE) return [...records.values()];
    }
  }

  async totals(): Promise<RepositoryTotals[]> {
    const rows = await this.#database.query<RepositoryTotals>(
      `SELECT repository, count(*) FILTER (WHERE kind = 'etrace')::integer AS etraces,
         count(*) FILTER (WHERE kind = 'result')::integer AS results, sum(bytes)::float8 AS bytes
       FROM revtrace.records WHERE scope = ${OWN} GROUP BY repository`,
    );
    return rows.map((row) => ({ ...row, repository: JSON.parse(row.repository) }));
  }

  close(): Promise<void> {
    return this.#database.close();
  }
}
