import { resolve } from "node:path";
import { InputError } from "@revtrace/core";
import { parseOrExplain, SigningSecret } from "@revtrace/core/internal";
import { z } from "zod";
import type { CacheBackend, Limits } from "./backends/backend.ts";
import type { Warn } from "./backends/files.ts";
import { JsonFileBackend } from "./backends/json-file.ts";
import { MemoryBackend } from "./backends/memory.ts";
import { SqliteBackend } from "./backends/sqlite.ts";
import { denseEmbedder, type Embeddings, lexicalEmbedder } from "./embedder.ts";
import type { Retriever } from "./retrieval.ts";

/** With none of `savePath`, `sqlitePath` and `backend`, the store lives in memory. */
export interface StoreOptions {
  /** A JSON file. */
  savePath?: string | undefined;
  /** A SQLite database. */
  sqlitePath?: string | undefined;
  backend?: CacheBackend | undefined;
  /** The repository of the calls, and of the imported entries, that name none. */
  repository?: string | undefined;
  /** 32 or more random characters. It signs what is stored, and only what it signed is used. */
  secret?: string | undefined;
  /** For a gate: with no `secret`, uses no entry that was imported or is in a shared backend. */
  verifiedOnly?: boolean | undefined;
  /** Replaces the lexical embedder; any LangChain `Embeddings` will do. */
  embeddings?: Embeddings | undefined;
  /** Names the embeddings; by default their class, `model` and `dimensions`. */
  embedderId?: string | undefined;
  /** The lowest cosine that counts as similar. */
  threshold?: number | undefined;
  topK?: number | undefined;
  /** E-traces and results together. Past either limit, the oldest are evicted. */
  maxEntries?: number | undefined;
  maxBytes?: number | undefined;
}

const MEGABYTE = 2 ** 20;
/** Strict, since a misspelt `savePath` would otherwise leave every review in memory. */
const Settings = z.strictObject({
  backend: z.custom<CacheBackend>().optional(),
  embeddings: z
    .custom<Embeddings>((value) => "embedDocuments" in Object(value), "It needs `embedDocuments`.")
    .optional(),
  repository: z.string().default(""),
  secret: SigningSecret.optional(),
  verifiedOnly: z.boolean().default(false),
  embedderId: z.string().min(1).optional(),
  savePath: z.string().min(1).optional(),
  sqlitePath: z.string().min(1).optional(),
  // On public histories, 0.5 is the lowest threshold at which 80% of the hits changed one of the
  // same files, and more than 3 hits cover hardly any more files.
  threshold: z.number().min(0).max(1).default(0.5),
  topK: z.int().positive().default(3),
  maxEntries: z.int().positive().default(100_000),
  maxBytes: z.int().positive().optional(),
});

export type StoreSettings = Retriever & Limits & { repository: string };

export function resolveOptions(options: StoreOptions, warn: Warn): StoreSettings {
  const parsed = parseOrExplain(Settings, options, "The store's options are wrong.\n");
  const { savePath, sqlitePath, embeddings, embedderId, maxBytes, ...rest } = parsed;
  const { secret, verifiedOnly, ...settings } = rest;
  const [backend = new MemoryBackend(), ...others] = [
    settings.backend ?? [],
    savePath ? new JsonFileBackend(resolve(savePath), warn) : [],
    sqlitePath ? new SqliteBackend(resolve(sqlitePath), warn) : [],
  ].flat();
  if (others.length > 0) {
    throw new InputError("Give only one of `savePath`, `sqlitePath` and `backend`.");
  }
  return {
    ...settings,
    backend,
    trust: { secret, verifiedOnly, shared: settings.backend?.shared ?? false },
    embedder: embeddings ? denseEmbedder(embeddings, embedderId) : lexicalEmbedder,
    // A JSON file is read and written whole.
    maxBytes: maxBytes ?? (savePath ? 16 : 256) * MEGABYTE,
  };
}
