import { Database } from "@revtrace/postgres";
import type { StoreOptions } from "./options.ts";
import { PostgresBackend, readOnlyError } from "./postgres/backend.ts";
import { CACHE_SCHEMA } from "./postgres/schema.ts";
import { PRReviewETraceStore } from "./store.ts";

export interface CodebaseMemoryOptions
  extends Omit<StoreOptions, "savePath" | "sqlitePath" | "backend" | "repository"> {
  /** `postgres://user:password@host:5432/database` */
  url: string;
  /** Whose entries the store sees, and no other's. The CLI's name is `host/owner/name`. */
  repository: string;
  /** How long the server may take to connect or to answer; 5,000 by default. */
  timeoutMs?: number | undefined;
  /** Looks reviews up, and keeps none. For a change whose author you don't trust. */
  readOnly?: boolean | undefined;
}

const GIBIBYTE = 2 ** 30;

/** One repository's reviews in PostgreSQL with pgvector. It connects, and migrates, on first use. */
export class CodebaseMemory extends PRReviewETraceStore {
  readonly #database: Database;
  readonly #readOnly: boolean;

  constructor({ url, timeoutMs, readOnly = false, ...options }: CodebaseMemoryOptions) {
    const database = new Database({ url, timeoutMs, repository: options.repository }, CACHE_SCHEMA);
    const backend = new PostgresBackend(database, readOnly);
    super({ ...options, maxBytes: options.maxBytes ?? GIBIBYTE, backend });
    this.#database = database;
    this.#readOnly = readOnly;
  }

  override async import(archive: unknown): Promise<{ etraces: number; results: number }> {
    if (this.#readOnly) throw readOnlyError();
    return super.import(archive);
  }

  /** `host:port/database`, without credentials. */
  get location(): string {
    return this.#database.name;
  }

  /** False from a failure of the server until it answers again. */
  get available(): boolean {
    return this.#database.outage === undefined;
  }
}
