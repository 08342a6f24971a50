import { z } from "zod";

/** What a backend keeps. Only `nearest` needs to look inside any of the strings. */
export const CacheRecord = z.object({
  id: z.string(),
  kind: z.enum(["etrace", "result"]),
  repository: z.string(),
  /** Epoch milliseconds. */
  storedAt: z.number(),
  /** What it can be found by; distinct. */
  tags: z.array(z.string()),
  /** The small part, which `find` returns. */
  head: z.string(),
  body: z.string(),
});
export type CacheRecord = z.infer<typeof CacheRecord>;

export interface Limits {
  maxEntries: number;
  /** Measured by `measureRecord`. */
  maxBytes: number;
}

export interface RepositoryTotals {
  repository: string;
  etraces: number;
  results: number;
  bytes: number;
}

/** Storage for a `PRReviewETraceStore`. A method that fails rejects; each write is atomic. */
export interface CacheBackend {
  /** Adds the records as the newest, replacing any with their ids, then evicts the oldest. */
  put(records: readonly CacheRecord[], limits: Limits): Promise<void>;
  /** The bodies of those that exist, by id. */
  get(ids: readonly string[]): Promise<Map<string, string>>;
  /** The newest `limit` records of each tag; each record once, newest first. */
  find(tags: readonly string[], limit: number): Promise<Pick<CacheRecord, "id" | "head">[]>;
  /**
   * The repository's `limit` e-traces whose vectors are nearest to the one in `head`, newest first.
   * Without this method, similar e-traces are found by their tags.
   */
  nearest?(
    repository: string,
    head: string,
    limit: number,
  ): Promise<Pick<CacheRecord, "id" | "head">[]>;
  /** Removes the records that have any of the tags, or else all, and counts them. */
  remove(tags?: readonly string[]): Promise<number>;
  /** Oldest first. */
  list(): Promise<Omit<CacheRecord, "tags">[]>;
  totals(): Promise<RepositoryTotals[]>;
  close(): Promise<void>;
  /** Others can write to it, so only a signature tells whose an entry is. */
  readonly shared?: boolean | undefined;
  /** The one error that every method rejects with while the storage is down. It is told once. */
  readonly outage?: Error | undefined;
}

export function measureRecord({ tags, head, body }: CacheRecord): number {
  return Buffer.byteLength(head) + Buffer.byteLength(body) + tags.join().length;
}
