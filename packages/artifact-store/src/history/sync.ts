import { sep } from "node:path";
import { errorMessage } from "@revtrace/core/internal";
import { holdsRun, MANIFEST_FILE, namesIn, runsFolder } from "../layout.ts";
import { isLocked } from "../lock.ts";
import { isRunId } from "../run-id.ts";
import type { Warn } from "../stored-file.ts";
import { readRecord, readStamp } from "./record.ts";
import type { IndexEntry, RunIndex } from "./run-index.ts";

export function readEntry(folder: string, warn: Warn): IndexEntry {
  // The stamp is taken first: a report that lands in between is then read at the next sync.
  return { stamp: readStamp(folder), record: readRecord(folder, warn) };
}

/**
 * Brings the index in step with the folders, reading only those that changed unless `rereadAll`.
 * Returns how many runs it then holds, and what was wrong with any folder.
 */
export async function syncIndex(
  index: RunIndex,
  stateDir: string,
  rereadAll: boolean,
): Promise<{ runs: number; problems: string[] }> {
  const stale = await index.stamps();
  const parent = runsFolder(stateDir);
  const put: IndexEntry[] = [];
  const problems: string[] = [];
  let unchanged = 0;

  for (const name of namesIn(parent)) {
    // Not `join`, which takes as long as the `stat` call itself.
    const folder = `${parent}${sep}${name}`;
    if (!isRunId(name)) {
      if (holdsRun(folder)) {
        problems.push(`${folder} is left out. Name it after the runId in its ${MANIFEST_FILE}.`);
      }
    } else if (!rereadAll && stale.get(name) === readStamp(folder)) {
      stale.delete(name);
      unchanged += 1;
    } else {
      try {
        put.push(readEntry(folder, (problem) => problems.push(problem)));
      } catch (error) {
        // A run that is being created or pruned has no manifest for a moment.
        if (!isLocked(folder)) problems.push(errorMessage(error));
      }
    }
  }

  await index.update({ put, remove: [...stale.keys()] });
  return { runs: unchanged + put.length, problems };
}
