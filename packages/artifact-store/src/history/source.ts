import { existsSync } from "node:fs";
import { runsFolder } from "../layout.ts";
import type { Warn } from "../stored-file.ts";
import { type PruneResult, type PruneRule, pruneRuns } from "./prune.ts";
import type { RunRecord } from "./record.ts";
import { withIndex } from "./sqlite-index.ts";
import { syncIndex } from "./sync.ts";

/** Where a history gets its runs. */
export interface RunSource {
  /** The newest `limit` records, and how many there are. */
  load(options: {
    limit?: number | undefined;
    rereadAll?: boolean | undefined;
  }): Promise<{ total: number; records: RunRecord[] }>;
  prune(rule: PruneRule): Promise<PruneResult>;
}

export function folderSource(stateDir: string, warn: Warn): RunSource {
  return {
    async load({ limit, rereadAll = false }) {
      // Asking about an unused state folder doesn't create it.
      if (!existsSync(runsFolder(stateDir))) return { total: 0, records: [] };
      const { runs, problems, records } = await withIndex(stateDir, warn, async (index) => ({
        ...(await syncIndex(index, stateDir, rereadAll)),
        records: await index.records(limit),
      }));
      const [first, ...others] = problems;
      if (first)
        warn(others.length === 0 ? first : `${first} (${problems.length} runs have problems.)`);
      return { total: runs, records };
    },

    prune: (rule) => pruneRuns(stateDir, rule),
  };
}
