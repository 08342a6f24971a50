import { Report } from "@revtrace/core";
import { parseJson } from "@revtrace/core/internal";
import type { Database, Schema } from "@revtrace/postgres";
import { RunRecord, type SharedRuns } from "../history/record.ts";
import type { RepositoryRuns } from "../history/stats.ts";
import type { Warn } from "../stored-file.ts";

/** Records and reports are JSON in text: `jsonb` refuses a NUL or a lone surrogate, even escaped. */
export const HISTORY_SCHEMA: Schema = {
  component: "history",
  steps: [
    `CREATE TABLE revtrace.runs (
       repository text NOT NULL,
       id text COLLATE "C" NOT NULL,
       record text NOT NULL,
       report text NOT NULL,
       PRIMARY KEY (repository, id)
     )`,
  ],
};

/** Rows in one statement, so that none outlasts the timeout however long the history is. */
const PAGE = 1000;

/**
 * An earlier release, which may still be writing, leaves the cache's figures out of the record.
 * Its report has them, and no text can pass for them there, since a quote in a text is escaped.
 */
const fromReport = (field: string): string =>
  `CASE WHEN strpos(record, '"${field}":{') = 0
   THEN substring(split_part(report, '"${field}":{', 2) FROM '^[^}]*') END AS ${field}`;
const RECORD_COLUMNS = `repository, id, record, ${fromReport("etrace")}, ${fromReport("saved")}`;

interface RecordRow {
  repository: string;
  id: string;
  record: string;
  /** What is between the field's braces. */
  etrace: string | null;
  saved: string | null;
}

/** One repository's finished runs. */
export class RunTable implements SharedRuns {
  readonly #database: Database;
  readonly #warn: Warn;

  constructor(database: Database, warn: Warn) {
    this.#database = database;
    this.#warn = warn;
  }

  async put(record: RunRecord, report: Report): Promise<void> {
    await this.#database.query(
      `INSERT INTO revtrace.runs VALUES ($1, $2, $3, $4)
       ON CONFLICT (repository, id) DO UPDATE SET record = $3, report = $4`,
      record.runId,
      JSON.stringify(record),
      JSON.stringify(report),
    );
  }

  async ids(): Promise<string[]> {
    const rows = await this.#database.query<{ id: string }>(
      "SELECT id FROM revtrace.runs WHERE repository = $1 ORDER BY id DESC",
    );
    return rows.map(({ id }) => id);
  }

  /** Leaves out those that it can't read, with one warning. */
  async records(ids: readonly string[]): Promise<RunRecord[]> {
    const rows: RecordRow[] = [];
    for (let start = 0; start < ids.length; start += PAGE) {
      const page = await this.#database.query<RecordRow>(
        `SELECT ${RECORD_COLUMNS} FROM revtrace.runs WHERE repository = $1 AND id = ANY ($2)`,
        ids.slice(start, start + PAGE),
      );
      rows.push(...page);
    }
    return readRows(rows, this.#warn).map(({ record }) => record);
  }

  /** Undefined when it is gone, or can't be read. */
  async run(id: string): Promise<{ record: RunRecord; report: Report } | undefined> {
    const [row] = await this.#database.query<{ record: string; report: string }>(
      "SELECT record, report FROM revtrace.runs WHERE repository = $1 AND id = $2",
      id,
    );
    const record = row && RunRecord.safeParse(parseJson(row.record)).data;
    const report = row && Report.safeParse(parseJson(row.report)).data;
    return record && report && { record, report };
  }

  async remove(ids: readonly string[]): Promise<void> {
    for (let start = 0; start < ids.length; start += PAGE) {
      await this.#database.query(
        "DELETE FROM revtrace.runs WHERE repository = $1 AND id = ANY ($2)",
        ids.slice(start, start + PAGE),
      );
    }
  }
}

/** Every repository's finished runs, newest first. */
export async function readAllRuns(database: Database, warn: Warn): Promise<RepositoryRuns[]> {
  const rows: RecordRow[] = [];
  for (let more = true; more; ) {
    const { repository = "", id = "" } = rows.at(-1) ?? {};
    // Every statement is given the connection's repository, so this one must use it too.
    const page = await database.query<RecordRow>(
      `SELECT ${RECORD_COLUMNS} FROM revtrace.runs
       WHERE $1::text IS NOT NULL AND (repository, id) > ($2, $3) ORDER BY repository, id LIMIT ${PAGE}`,
      repository,
      id,
    );
    rows.push(...page);
    more = page.length === PAGE;
  }
  const byName = Map.groupBy(readRows(rows, warn), ({ repository }) => repository);
  return [...byName].map(([name, runs]) => ({
    name,
    records: runs.map(({ record }) => record).reverse(),
  }));
}

function readRows(rows: RecordRow[], warn: Warn): { repository: string; record: RunRecord }[] {
  const read = rows.flatMap(({ repository, record: text, etrace, saved }) => {
    const record = RunRecord.safeParse(parseJson(text)).data;
    if (record?.outcome && etrace && saved) {
      record.outcome.etrace = Report.shape.etrace.safeParse(parseJson(`{${etrace}}`)).data;
      record.outcome.saved = Report.shape.saved.safeParse(parseJson(`{${saved}}`)).data;
    }
    return record ? { repository, record } : [];
  });
  if (read.length < rows.length) {
    warn(
      `Left out ${rows.length - read.length} of the shared runs, which are damaged or come from a newer release.`,
    );
  }
  return read;
}
