import { existsSync } from "node:fs";
import { dirname, sep } from "node:path";
import type { DatabaseSync } from "node:sqlite";
import { errorMessage } from "@revtrace/core/internal";
import { holdsRun, MANIFEST_FILE, namesIn, runsFolder } from "../layout.ts";
import { isLocked } from "../lock.ts";
import { isRunId } from "../run-id.ts";
import type { Warn } from "../stored-file.ts";
import { type RunRecord, readRecord, readStamp } from "./record.ts";
import {
  type IndexEntry,
  readRecords,
  readStamps,
  updateIndex,
  withIndex,
} from "./sqlite-index.ts";

/** The state folder's newest `limit` runs, and how many it has. */
export function loadOwnRuns(
  stateDir: string,
  warn: Warn,
  { limit, rereadAll = false }: { limit?: number; rereadAll?: boolean },
): { total: number; records: RunRecord[] } {
  // Asking about an unused state folder doesn't create it.
  if (!existsSync(runsFolder(stateDir))) return { total: 0, records: [] };
  const { total, problems, records } = withIndex(stateDir, warn, (index) => ({
    ...syncIndex(index, stateDir, rereadAll),
    records: readRecords(index, limit),
  }));
  const [first, ...others] = problems;
  if (first) warn(others.length > 0 ? `${first} (${problems.length} runs have problems.)` : first);
  return { total, records };
}

export function indexRun(stateDir: string, folder: string): void {
  if (dirname(folder) !== runsFolder(stateDir)) return;
  const ignore = (): void => {};
  try {
    withIndex(stateDir, ignore, (index) => updateIndex(index, [readEntry(folder, ignore)], []));
  } catch {
    // The next query indexes the run anyway.
  }
}

function readEntry(folder: string, warn: Warn): IndexEntry {
  // The stamp is taken first: a report that lands in between is then read at the next sync.
  return { stamp: readStamp(folder), record: readRecord(folder, warn) };
}

/**
 * Brings the index in step with the folders, reading only those that changed unless `rereadAll`.
 * Returns how many runs it then holds, and what was wrong with any folder.
 */
function syncIndex(
  index: DatabaseSync,
  stateDir: string,
  rereadAll: boolean,
): { total: number; problems: string[] } {
  const stale = readStamps(index);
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

  updateIndex(index, put, [...stale.keys()]);
  return { total: unchanged + put.length, problems };
}
