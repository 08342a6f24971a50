import { signMessage, verifySignature } from "@revtrace/core/internal";
import { z } from "zod";
import type { CacheRecord } from "./backends/backend.ts";
import { ETrace, StoredResult } from "./etrace.ts";

/** Which entries a store may use. */
export interface Trust {
  /** With one, only the entries that it signed. */
  secret?: string | undefined;
  /** With no secret, none that was imported or that others could have written. */
  verifiedOnly: boolean;
  /** Others can write to the backend. */
  shared: boolean;
}

type Entry = ETrace | StoredResult;

const StoredEntry = z.union([StoredResult, ETrace]);
const Imported = z.object({ imported: z.literal(true) });

export function signEntry<T extends Entry>(entry: T, { secret }: Trust): T {
  return secret ? { ...entry, signature: signMessage(toSignedText(entry), secret) } : entry;
}

/** Marks a record as imported. An export leaves the mark out, and the next import adds it again. */
export function markImported(record: CacheRecord): CacheRecord {
  return { ...record, body: JSON.stringify({ ...JSON.parse(record.body), imported: true }) };
}

export function isTrusted(body: string, repository: string, trust: Trust): boolean {
  if (!trust.secret) return !trust.verifiedOnly || !(trust.shared || isImported(body));
  try {
    const entry = StoredEntry.parse(JSON.parse(body));
    // A row that is validly signed may have been copied from another repository.
    return (
      entry.repository === repository &&
      verifySignature(toSignedText(entry), entry.signature ?? "", trust.secret)
    );
  } catch {
    return false;
  }
}

function isImported(body: string): boolean {
  return Imported.safeParse(JSON.parse(body)).success;
}

/** All of the entry, with its keys sorted, since a tool that rewrites JSON may reorder them. */
function toSignedText({ signature: _, ...entry }: Entry): string {
  const sorted = JSON.stringify(entry, (_, value) =>
    typeof value === "object" && value !== null && !Array.isArray(value)
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value,
  );
  return `revtrace-cache-entry 1\n${sorted}`;
}
