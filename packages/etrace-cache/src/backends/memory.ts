import {
  type CacheBackend,
  type CacheRecord,
  type Limits,
  measureRecord,
  type RepositoryTotals,
} from "./backend.ts";

interface Entry {
  record: CacheRecord;
  sequence: number;
  bytes: number;
}

export class MemoryBackend implements CacheBackend {
  /** Oldest first, as are the sets of `#byTag`. */
  readonly #entries = new Map<string, Entry>();
  readonly #byTag = new Map<string, Set<Entry>>();
  #sequence = 0;
  #bytes = 0;

  constructor(records: readonly CacheRecord[] = []) {
    for (const record of records) this.#add(record);
  }

  async put(records: readonly CacheRecord[], limits: Limits): Promise<void> {
    for (const record of records) this.#add(record);
    for (const oldest of this.#entries.values()) {
      if (this.#entries.size <= limits.maxEntries && this.#bytes <= limits.maxBytes) break;
      this.#delete(oldest);
    }
  }

  async get(ids: readonly string[]): Promise<Map<string, string>> {
    const entries = ids.flatMap((id) => this.#entries.get(id) ?? []);
    return new Map(entries.map(({ record }) => [record.id, record.body]));
  }

  async find(tags: readonly string[], limit: number): Promise<Pick<CacheRecord, "id" | "head">[]> {
    const found = new Set(tags.flatMap((tag) => this.#tagged(tag).slice(-limit)));
    const newestFirst = [...found].sort((a, b) => b.sequence - a.sequence);
    return newestFirst.map(({ record: { id, head } }) => ({ id, head }));
  }

  async remove(tags?: readonly string[]): Promise<number> {
    const doomed = new Set(tags?.flatMap((tag) => this.#tagged(tag)) ?? this.#entries.values());
    for (const entry of doomed) this.#delete(entry);
    return doomed.size;
  }

  async list(): Promise<CacheRecord[]> {
    return Array.from(this.#entries.values(), ({ record }) => record);
  }

  async totals(): Promise<RepositoryTotals[]> {
    const groups = Map.groupBy(this.#entries.values(), ({ record }) => record.repository);
    return Array.from(groups, ([repository, entries]) => {
      const etraces = entries.filter(({ record }) => record.kind === "etrace").length;
      const bytes = entries.reduce((sum, entry) => sum + entry.bytes, 0);
      return { repository, etraces, results: entries.length - etraces, bytes };
    });
  }

  async close(): Promise<void> {}

  #tagged(tag: string): Entry[] {
    return [...(this.#byTag.get(tag) ?? [])];
  }

  #add(record: CacheRecord): void {
    const replaced = this.#entries.get(record.id);
    if (replaced) this.#delete(replaced);
    const entry = { record, sequence: this.#sequence++, bytes: measureRecord(record) };
    this.#entries.set(record.id, entry);
    this.#bytes += entry.bytes;
    for (const tag of record.tags) {
      this.#byTag.set(tag, (this.#byTag.get(tag) ?? new Set<Entry>()).add(entry));
    }
  }

  #delete(entry: Entry): void {
    this.#entries.delete(entry.record.id);
    this.#bytes -= entry.bytes;
    for (const tag of entry.record.tags) {
      const tagged = this.#byTag.get(tag);
      tagged?.delete(entry);
      if (tagged?.size === 0) this.#byTag.delete(tag);
    }
  }
}
