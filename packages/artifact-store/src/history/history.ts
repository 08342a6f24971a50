import { dirname } from "node:path";
import { runFolder, runsFolder } from "../layout.ts";
import { isLocked } from "../lock.ts";
import { type RunList, summarizeRun } from "./listing.ts";
import type { PruneResult, PruneRule } from "./prune.ts";
import type { RunRecord } from "./record.ts";
import type { RunSource } from "./source.ts";
import { withIndex } from "./sqlite-index.ts";
import { computeStats, type RunStats } from "./stats.ts";
import { readEntry } from "./sync.ts";

/** The runs' folders are the source of truth, so each method first updates the index from them. */
export interface RunHistory {
  /** Newest first; all of them by default. */
  list(options?: { limit?: number }): Promise<RunList>;
  /** `dismissed` has the ids of findings that are dismissed now, whether or not a run has seen that. */
  stats(options?: { dismissed?: readonly string[] }): Promise<RunStats>;
  /** The id of the latest run that reported a finding whose id starts with this. */
  latestWith(findingId: string): Promise<string | undefined>;
  /** Deletes runs, but never one that a live process holds. */
  prune(rule: PruneRule): Promise<PruneResult>;
  /** Reads every run again, and returns how many there are. */
  reindex(): Promise<number>;
}

export function createHistory(stateDir: string, { load, prune }: RunSource): RunHistory {
  return {
    async list({ limit } = {}) {
      const { total, records } = await load({ limit });
      const isRunning = (runId: string): boolean => isLocked(runFolder(stateDir, runId));
      return { schemaVersion: 1, total, runs: records.map((run) => summarizeRun(run, isRunning)) };
    },

    async stats({ dismissed } = {}) {
      return computeStats((await load({})).records, dismissed);
    },

    async latestWith(findingId) {
      const { records } = await load({});
      const hasIt = ({ outcome }: RunRecord): boolean =>
        outcome?.findings.some(({ id }) => id.startsWith(findingId)) ?? false;
      return records.find(hasIt)?.runId;
    },

    async prune(rule) {
      const result = await prune(rule);
      await load({ limit: 0 });
      return result;
    },

    async reindex() {
      return (await load({ limit: 0, rereadAll: true })).total;
    },
  };
}

/** Ignores a failure, because the next query indexes the run anyway. */
export async function indexRun(stateDir: string, folder: string): Promise<void> {
  if (dirname(folder) !== runsFolder(stateDir)) return;
  const ignore = (): void => {};
  await withIndex(stateDir, ignore, (index) =>
    index.update({ put: [readEntry(folder, ignore)], remove: [] }),
  ).catch(ignore);
}
