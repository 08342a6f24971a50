import { errorMessage } from "@revtrace/core/internal";
import { runFolder, waitsForAgent } from "../layout.ts";
import { isLocked } from "../lock.ts";
import type { Warn } from "../stored-file.ts";
import { type RunList, type RunSummary, summarizeRun } from "./listing.ts";
import { type PruneResult, type PruneRule, pruneRuns } from "./prune.ts";
import type { RunRecord, SharedRuns } from "./record.ts";
import { computeStats, type RunStats, type StatsOptions } from "./stats.ts";
import { loadOwnRuns } from "./sync.ts";

/** The runs' folders are the source of truth, so each method first updates the index from them. */
export interface RunHistory {
  /** Newest first; all of them by default. */
  list(options?: { limit?: number }): Promise<RunList>;
  stats(options?: StatsOptions): Promise<RunStats>;
  /** The id of the latest run that reported a finding whose id starts with this. */
  latestWith(findingId: string): Promise<string | undefined>;
  /** Deletes runs, but never one that a live process holds. */
  prune(rule: PruneRule): Promise<PruneResult>;
  /** Reads every run again, and returns how many there are. */
  reindex(): Promise<number>;
}

export function createHistory(stateDir: string, warn: Warn, shared?: SharedRuns): RunHistory {
  /** The newest `limit` runs, and how many there are. Of a shared run, the folder's copy counts. */
  async function load(limit?: number, rereadAll = false): Promise<ReturnType<typeof loadOwnRuns>> {
    if (!shared) return loadOwnRuns(stateDir, warn, { limit, rereadAll });
    const own = loadOwnRuns(stateDir, warn, { rereadAll });
    const ownIds = new Set(own.records.map(({ runId }) => runId));
    try {
      const otherIds = (await shared.ids()).filter((id) => !ownIds.has(id));
      const records = [...own.records, ...(await shared.records(otherIds.slice(0, limit)))];
      records.sort((a, b) => (a.runId < b.runId ? 1 : -1));
      return { total: own.total + otherIds.length, records: records.slice(0, limit) };
    } catch (error) {
      warn(`Only this machine's runs are counted. ${errorMessage(error)}`);
      return { total: own.total, records: own.records.slice(0, limit) };
    }
  }

  function describeUnfinished(runId: string): RunSummary["status"] {
    const folder = runFolder(stateDir, runId);
    if (isLocked(folder)) return "running";
    return waitsForAgent(folder) ? "waiting" : "interrupted";
  }

  return {
    async list({ limit } = {}) {
      const { total, records } = await load(limit);
      return {
        schemaVersion: 1,
        total,
        runs: records.map((run) => summarizeRun(run, describeUnfinished)),
      };
    },

    async stats(options) {
      return computeStats((await load()).records, options);
    },

    async latestWith(findingId) {
      const { records } = await load();
      const hasIt = ({ outcome }: RunRecord): boolean =>
        outcome?.findings.some(({ id }) => id.startsWith(findingId)) ?? false;
      return records.find(hasIt)?.runId;
    },

    async prune(rule) {
      const result = await pruneRuns(stateDir, rule, shared);
      await load(0);
      return result;
    },

    async reindex() {
      return (await load(0, true)).total;
    },
  };
}
