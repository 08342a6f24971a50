import { Report } from "@revtrace/core";
import { parseJson } from "@revtrace/core/internal";
import type { Database, Schema } from "@revtrace/postgres";
import { RunRecord, type SharedRuns } from "../history/record.ts";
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
    const read: (RunRecord | undefined)[] = [];
    for (let start = 0; start < ids.length; start += PAGE) {
      const rows = await this.#database.query<{ record: string }>(
        "SELECT record FROM revtrace.runs WHERE repository = $1 AND id = ANY ($2)",
        ids.slice(start, start + PAGE),
      );
      read.push(...rows.map(({ record }) => RunRecord.safeParse(parseJson(record)).data));
    }
    const records = read.filter((record) => record !== undefined);
    if (records.length < read.length) {
      this.#warn(
        `Left out ${read.length - records.length} of the shared runs, which are damaged or come from a newer release.`,
      );
    }
    return records;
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
