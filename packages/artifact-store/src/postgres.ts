import { resolve } from "node:path";
import { InputError } from "@revtrace/core";
import { errorMessage } from "@revtrace/core/internal";
import { Database } from "@revtrace/postgres";
import { createHistory } from "./history/history.ts";
import { readRecord } from "./history/record.ts";
import { computeTeamStats, type RunStats, type StatsOptions } from "./history/stats.ts";
import { NoSuchRunError } from "./locate.ts";
import { openSharedRun } from "./postgres/open-run.ts";
import { HISTORY_SCHEMA, RunTable, readAllRuns } from "./postgres/run-table.ts";
import type { Run } from "./run.ts";
import { createWarn, openRunStore, type RunStore, type RunStoreOptions } from "./store.ts";

export interface SharedRunStoreOptions extends RunStoreOptions {
  /** `postgres://user:password@host:5432/database` */
  url: string;
  /** Whose runs the store sees, but for `teamStats`. The CLI's name is `host/owner/name`. */
  repository: string;
  /** How long the server may take to connect or to answer; 5,000 by default. */
  timeoutMs?: number | undefined;
}

/**
 * Artifacts stay in the state folder, and `history` also covers the runs that any machine shared.
 * `open` finds those too: such a run has a report, but no `path` and no stage's result.
 */
export interface SharedRunStore extends RunStore, AsyncDisposable {
  /** Adds a finished run of this machine's, and says whether it did. A failure is a warning. */
  share(run: Run): Promise<boolean>;
  /** Sums up every repository in the database, and no folder. `dismissed` is about this one. */
  teamStats(options?: StatsOptions): Promise<RunStats>;
  close(): Promise<void>;
}

/** Connects, and migrates, on first use. */
export function openSharedRunStore(
  stateDir: string,
  options: SharedRunStoreOptions,
): SharedRunStore {
  const root = resolve(stateDir);
  const warn = createWarn(options);
  const own = openRunStore(root, options);
  const database = new Database(options, HISTORY_SCHEMA);
  const table = new RunTable(database, warn);
  const close = (): Promise<void> => database.close();
  let toldOutage: unknown;

  return {
    ...own,
    history: createHistory(root, warn, table),

    async open(reference = "latest") {
      try {
        return await own.open(reference);
      } catch (error) {
        if (!(error instanceof NoSuchRunError)) throw error;
        return openSharedRun(table, reference, error);
      }
    },

    async share(run) {
      try {
        const report = await run.readReport();
        if (!report || run.path === null) return false;
        const record = { ...readRecord(run.path, warn), runId: run.runId };
        // The report could not be written, and the run has warned of that.
        if (!record.outcome) return false;
        await table.put(record, report);
        return true;
      } catch (error) {
        if (error !== toldOutage) warn(`Run ${run.runId} was not shared. ${errorMessage(error)}`);
        toldOutage = error;
        return false;
      }
    },

    async teamStats({ since, dismissed } = {}) {
      const all = await readAllRuns(database, warn).catch((error: unknown) => {
        throw new InputError(`Can't read the team's runs. ${errorMessage(error)}`);
      });
      return computeTeamStats(
        all.map((runs) => (runs.name === options.repository ? { ...runs, dismissed } : runs)),
        since,
      );
    },

    close,
    [Symbol.asyncDispose]: close,
  };
}
