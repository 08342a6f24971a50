import { statSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { parseJson } from "@revtrace/core/internal";
import { replaceFile } from "@revtrace/files";
import pLimit from "p-limit";
import { z } from "zod";
import { type CacheBackend, CacheRecord, type Limits, type RepositoryTotals } from "./backend.ts";
import { newerReleaseError, setAside, type Warn, withFileLock } from "./files.ts";
import { MemoryBackend } from "./memory.ts";

const FORMAT = "revtrace-etrace-cache";
const VERSION = 1;
const Header = z.object({ format: z.literal(FORMAT), version: z.int() });
const Contents = Header.extend({ records: z.array(CacheRecord) });

/** Reads the file again whenever it has changed, and rewrites it whole under a lock. */
export class JsonFileBackend implements CacheBackend {
  readonly #path: string;
  readonly #warn: Warn;
  #loaded: { stamp: string; memory: MemoryBackend } | undefined;
  /** This store's own writes wait in line here, instead of polling for the lock. */
  readonly #inTurn = pLimit(1);

  constructor(path: string, warn: Warn) {
    this.#path = path;
    this.#warn = warn;
  }

  put(records: readonly CacheRecord[], limits: Limits): Promise<void> {
    return this.#write((memory) => memory.put(records, limits));
  }

  async get(ids: readonly string[]): Promise<Map<string, string>> {
    return (await this.#read()).get(ids);
  }

  async find(tags: readonly string[], limit: number): Promise<Pick<CacheRecord, "id" | "head">[]> {
    return (await this.#read()).find(tags, limit);
  }

  remove(tags?: readonly string[]): Promise<number> {
    return this.#write((memory) => memory.remove(tags));
  }

  async list(): Promise<CacheRecord[]> {
    return (await this.#read()).list();
  }

  async totals(): Promise<RepositoryTotals[]> {
    return (await this.#read()).totals();
  }

  async close(): Promise<void> {
    await this.#inTurn(async () => {});
  }

  async #read(): Promise<MemoryBackend> {
    const stats = statSync(this.#path, { bigint: true, throwIfNoEntry: false });
    if (!stats) return new MemoryBackend();
    const stamp = [stats.ino, stats.mtimeNs, stats.size].join();
    if (this.#loaded?.stamp === stamp) return this.#loaded.memory;
    const memory =
      (await this.#load()) ?? (await withFileLock(this.#path, () => this.#loadOrReset()));
    this.#loaded = { stamp, memory };
    return memory;
  }

  #write<T>(change: (memory: MemoryBackend) => Promise<T>): Promise<T> {
    const write = async (): Promise<T> => {
      const memory = await this.#loadOrReset();
      const result = await change(memory);
      const contents = { format: FORMAT, version: VERSION, records: await memory.list() };
      await replaceFile(this.#path, JSON.stringify(contents));
      return result;
    };
    return this.#inTurn(() => withFileLock(this.#path, write));
  }

  async #loadOrReset(): Promise<MemoryBackend> {
    const memory = await this.#load();
    if (!memory) await setAside(this.#path, this.#warn);
    return memory ?? new MemoryBackend();
  }

  /** Null when the file is damaged. */
  async #load(): Promise<MemoryBackend | null> {
    const text = await readFile(this.#path, "utf8").catch((error: NodeJS.ErrnoException) => {
      if (error.code === "ENOENT") return "";
      throw error;
    });
    if (text.trim() === "") return new MemoryBackend();
    // `trim` also drops a byte order mark.
    const json = parseJson(text.trim());
    if (json === undefined && !text.startsWith("SQLite format 3\0")) return null;
    if (!Header.pick({ format: true }).safeParse(json).success) {
      throw new Error(
        `${this.#path} is another kind of file and was left alone. Use another path.`,
      );
    }
    if ((Header.safeParse(json).data?.version ?? 0) > VERSION) throw newerReleaseError(this.#path);
    const contents = Contents.safeParse(json);
    return contents.success ? new MemoryBackend(contents.data.records) : null;
  }
}
