import type { RunRecord } from "./record.ts";

export interface IndexEntry {
  record: RunRecord;
  /** The state of the run's folder when the record was read from it. */
  stamp: string;
}

/** A copy of what the runs' folders say, which is quicker to read. It holds nothing of its own. */
export interface RunIndex {
  /** By run id. */
  stamps(): Promise<Map<string, string>>;
  /** Newest first. */
  records(limit?: number): Promise<RunRecord[]>;
  /** All or nothing. */
  update(change: { put: IndexEntry[]; remove: string[] }): Promise<void>;
}
