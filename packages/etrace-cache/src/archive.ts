import { InputError } from "@revtrace/core";
import { z } from "zod";
import type { CacheRecord } from "./backends/backend.ts";
import type { Embedder } from "./embedder.ts";
import { ETrace, StoredResult } from "./etrace.ts";
import { ETraceHead, readETrace, readResult, toETraceRecords, toResultRecord } from "./records.ts";

const FORMAT = "revtrace-etrace-archive";
const VERSION = 1;
const Header = z.object({ format: z.literal(FORMAT), version: z.int() });

/** A cache's contents, independent of its backend. */
export const CacheArchive = Header.extend({
  etraces: z.array(z.object({ etrace: ETrace, embedding: ETraceHead.optional() })),
  results: z.array(StoredResult),
});
export type CacheArchive = z.infer<typeof CacheArchive>;

/** Keeps a request to an embedding service under its limit on tokens. */
const EMBEDDING_BATCH = 32;

export function toArchive(records: readonly Omit<CacheRecord, "tags">[]): CacheArchive {
  const { etrace = [], result = [] } = Object.groupBy(records, ({ kind }) => kind);
  return {
    format: FORMAT,
    version: VERSION,
    etraces: etrace.map(({ head, body }) => ({
      etrace: readETrace(body),
      embedding: ETraceHead.parse(JSON.parse(head)),
    })),
    results: result.map(({ body }) => readResult(body)),
  };
}

/** Oldest first. Ids and tags are worked out again, and so are another embedder's vectors. */
export async function readArchiveRecords(
  archive: unknown,
  embedder: Embedder,
  defaultRepository: string,
): Promise<CacheRecord[]> {
  const header = Header.safeParse(archive);
  if (!header.success) throw new InputError("This is not an export of an e-trace cache.");
  if (header.data.version > VERSION) {
    throw new InputError("This export was made by a newer release. Upgrade to import it.");
  }
  const parsed = CacheArchive.safeParse(archive);
  if (!parsed.success) {
    const [issue] = parsed.error.issues;
    throw new InputError(
      `The export is damaged at ${issue?.path.join(".")} (${issue?.message}). Export it again.`,
    );
  }
  const { etraces, results } = parsed.data;
  for (const entry of [...results, ...etraces.map(({ etrace }) => etrace)]) {
    entry.repository ||= defaultRepository;
  }
  const records = results.map(toResultRecord);
  for (let start = 0; start < etraces.length; start += EMBEDDING_BATCH) {
    records.push(
      ...(await toETraceRecords(etraces.slice(start, start + EMBEDDING_BATCH), embedder)),
    );
  }
  return records.sort((a, b) => a.storedAt - b.storedAt);
}
