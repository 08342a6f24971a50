import { Socket } from "node:net";
import { setTimeout as delay } from "node:timers/promises";
import { InputError } from "@revtrace/core";
import pLimit from "p-limit";
import { Pool } from "pg";
import { type Address, parseAddress } from "./address.ts";
import { watched } from "./deadline.ts";
import { describeFailure, isOutage } from "./failure.ts";
import { migrate, type Query, type Schema } from "./migrate.ts";

const DEFAULT_TIMEOUT_MS = 5000;
const CONNECTIONS = 4;
/** After a failure, calls fail at once for this many timeouts, so that delays don't add up. */
const TIMEOUTS_OF_REST = 12;
/** A large statement gets the extra time that a slow link would need to send it. */
const CHARACTERS_PER_MS = 200;
const GOODBYE_MS = 200;
const MAX_REPOSITORY_LENGTH = 500;

export interface DatabaseOptions {
  url: string;
  repository: string;
  timeoutMs?: number | undefined;
}

/**
 * One repository's connection to a server. It connects and migrates on first use. It keeps no
 * state in a session, so it works through a transaction pooler. Bad options are an `InputError`.
 */
export class Database {
  readonly repository: string;
  readonly #address: Address;
  readonly #schema: Schema;
  readonly #timeoutMs: number;
  /** Calls queue here, because time in the pool's own queue would count toward their timeout. */
  readonly #inTurn = pLimit(CONNECTIONS);
  readonly #pending = new Set<Promise<unknown>>();
  readonly #sockets = new Set<Socket>();
  #pool: Promise<Pool> | undefined;
  #migrated = false;
  #outage: { error: Error; until: number } | undefined;

  constructor(options: DatabaseOptions, schema: Schema) {
    const { url, repository, timeoutMs = DEFAULT_TIMEOUT_MS } = options;
    this.#address = parseAddress(url);
    if (!isName(repository)) {
      throw new InputError(
        `\`repository\` must be a name such as "github.com/team/shop", of at most ${MAX_REPOSITORY_LENGTH} printable characters.`,
      );
    }
    if (!Number.isInteger(timeoutMs) || timeoutMs <= 0) {
      throw new InputError("`timeoutMs` must be a whole number above 0.");
    }
    this.repository = repository;
    this.#schema = schema;
    this.#timeoutMs = timeoutMs;
  }

  /** `host:port/database`, without credentials. */
  get name(): string {
    return this.#address.name;
  }

  /** The error that every call rejects with, from a failure of the server until it answers again. */
  get outage(): Error | undefined {
    return this.#outage?.error;
  }

  /** One statement, as its own transaction. `$1` is the repository, and `values` follow it. */
  query<Row>(text: string, ...values: unknown[]): Promise<Row[]> {
    const rows = this.#inTurn(() => this.#run<Row>(text, [this.repository, ...values]));
    this.#pending.add(rows);
    return rows.finally(() => this.#pending.delete(rows));
  }

  /** Never waits long for a server that is gone. A later query connects again. */
  async close(): Promise<void> {
    await Promise.allSettled(this.#pending);
    const [opening, sockets] = [this.#pool, [...this.#sockets]];
    this.#pool = undefined;
    const pool = await opening?.catch(() => undefined);
    const patience = new AbortController();
    await Promise.race([pool?.end(), delay(GOODBYE_MS, undefined, { signal: patience.signal })]);
    patience.abort();
    for (const socket of sockets) socket.destroy();
  }

  async #run<Row>(text: string, values: unknown[]): Promise<Row[]> {
    if (this.#outage && Date.now() < this.#outage.until) throw this.#outage.error;
    let pool: Pool | undefined;
    try {
      this.#pool ??= this.#open();
      pool = await this.#pool;
      const { rows } = await this.#inTime(pool.query(text, values), values);
      this.#outage = undefined;
      return rows;
    } catch (cause) {
      const error = new Error(`PostgreSQL at ${this.name}: ${describeFailure(cause)}.`);
      if (pool && !isOutage(cause)) throw error;
      if (!pool) this.#pool = undefined;
      const until = Date.now() + TIMEOUTS_OF_REST * this.#timeoutMs;
      this.#outage = { error: this.#outage?.error ?? error, until };
      throw this.#outage.error;
    }
  }

  async #open(): Promise<Pool> {
    const pool = new Pool({
      connectionString: this.#address.connectionString,
      fallback_application_name: "revtrace",
      max: CONNECTIONS,
      allowExitOnIdle: true,
      stream: () => this.#newSocket(),
    });
    // A lost connection also fails the statement that uses it, which is where it is reported.
    const ignore = (): void => {};
    pool.on("error", ignore).on("connect", (client) => client.on("error", ignore));
    if (this.#migrated) return pool;

    const client = await this.#inTime(pool.connect());
    const query: Query = async (text, values = []) =>
      (await this.#inTime(client.query(text, values))).rows;
    try {
      await migrate(query, this.#schema);
      this.#migrated = true;
    } finally {
      // Discarding the connection rolls a failed migration back.
      client.release(!this.#migrated);
    }
    return pool;
  }

  /** On a timeout it closes the connections, which fails this call and all others in flight. */
  #inTime<T>(work: Promise<T>, values: unknown[] = []): Promise<T> {
    const size = values.reduce((sum: number, value) => sum + String(value).length, 0);
    return watched(work, this.#timeoutMs + size / CHARACTERS_PER_MS, () => {
      const late = new Error(`no answer came in ${this.#timeoutMs / 1000} s`);
      for (const socket of this.#sockets) socket.destroy(late);
    });
  }

  /** The driver ends a connection politely, which a frozen server would keep open for ever. */
  #newSocket(): Socket {
    const socket = new Socket();
    this.#sockets.add(socket);
    return socket.once("close", () => this.#sockets.delete(socket));
  }
}

function isName(text: unknown): boolean {
  return (
    typeof text === "string" &&
    text.length <= MAX_REPOSITORY_LENGTH &&
    /^[^\p{Cc}\p{Cs}]+$/u.test(text)
  );
}
