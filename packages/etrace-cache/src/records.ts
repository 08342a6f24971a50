import { z } from "zod";
import type { CacheRecord } from "./backends/backend.ts";
import type { Embedder } from "./embedder.ts";
import { ETrace, StoredResult } from "./etrace.ts";
import type { ChangeSummary } from "./features.ts";
import { buildOutline } from "./gate/outline.ts";
import { hashParts } from "./hash.ts";
import { etraceTags, scopeTags, tag } from "./tags.ts";

export const ETraceHead = z.object({ embedder: z.string(), vector: z.string() });
export type ETraceHead = z.infer<typeof ETraceHead>;

const Stamped = z.object({ storedAt: z.number() });

/** One reviewer's second review of a change replaces its first. */
export function computeETraceId({ repository, reviewer, files }: ETrace): string {
  return hashParts(
    "etrace",
    repository,
    reviewer,
    files.map(({ digest }) => digest),
  );
}

export function computeResultId(repository: string, key: string): string {
  return hashParts("result", repository, key);
}

/** Embeds the e-traces that don't already come with a vector from this embedder. */
export async function toETraceRecords(
  entries: readonly { etrace: ETrace; embedding?: ETraceHead }[],
  embedder: Embedder,
): Promise<CacheRecord[]> {
  const prepared = entries.map(({ etrace, embedding }) => {
    const subject: ChangeSummary = { ...etrace, outline: buildOutline(etrace.files) };
    return { etrace, subject, known: embedding?.embedder === embedder.id ? embedding : undefined };
  });
  const unknown = prepared.filter(({ known }) => !known).map(({ subject }) => subject);
  const vectors = (unknown.length > 0 ? await embedder.embed(unknown) : []).values();
  return prepared.map(({ etrace, subject, known }) => ({
    id: computeETraceId(etrace),
    kind: "etrace",
    repository: etrace.repository,
    storedAt: etrace.storedAt,
    tags: [...new Set(etraceTags(etrace, subject))],
    head: JSON.stringify(known ?? { embedder: embedder.id, vector: vectors.next().value }),
    body: JSON.stringify(etrace),
  }));
}

export function toResultRecord(result: StoredResult): CacheRecord {
  const { repository, key, paths, storedAt } = result;
  const listed = paths.map((path) => tag(repository, "result", path));
  return {
    id: computeResultId(repository, key),
    kind: "result",
    repository,
    storedAt,
    tags: [...new Set([...scopeTags(repository, paths), ...listed])],
    head: "",
    body: JSON.stringify(result),
  };
}

export function readETrace(body: string): ETrace {
  return ETrace.parse(JSON.parse(body));
}

export function readResult(body: string): StoredResult {
  return StoredResult.parse(JSON.parse(body));
}

/** When an e-trace or a result was stored; 0 if there is no record. */
export function readStoredAt(body: string | undefined): number {
  return body === undefined ? 0 : Stamped.parse(JSON.parse(body)).storedAt;
}
