import { InputError } from "@revtrace/core";
import { errorMessage } from "@revtrace/core/internal";
import { pruneRuns } from "../history/prune.ts";
import { folderSource, type RunSource } from "../history/source.ts";
import type { Warn } from "../stored-file.ts";
import type { RunTable } from "./run-table.ts";

/** The table's runs and the folder's together. Of a run that both have, the folder's copy counts. */
export function sharedSource(table: RunTable, stateDir: string, warn: Warn): RunSource {
  const folders = folderSource(stateDir, warn);
  return {
    async load({ limit, rereadAll }) {
      const own = await folders.load({ rereadAll });
      const ownIds = new Set(own.records.map(({ runId }) => runId));
      try {
        const otherIds = (await table.ids()).filter((id) => !ownIds.has(id));
        const records = [...own.records, ...(await table.records(otherIds.slice(0, limit)))];
        records.sort((a, b) => (a.runId < b.runId ? 1 : -1));
        return { total: own.total + otherIds.length, records: records.slice(0, limit) };
      } catch (error) {
        warn(`Only this machine's runs are counted. ${errorMessage(error)}`);
        return { total: own.total, records: own.records.slice(0, limit) };
      }
    },

    async prune(rule) {
      const refuse = (error: unknown): never => {
        throw new InputError(`Can't prune the shared runs. ${errorMessage(error)}`);
      };
      return pruneRuns(stateDir, rule, {
        ids: await table.ids().catch(refuse),
        remove: (ids) => table.remove(ids).catch(refuse),
      });
    },
  };
}
