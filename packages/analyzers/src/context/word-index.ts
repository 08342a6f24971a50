import type { Workspace } from "@revtrace/core";
import { MOST_CHARACTERS } from "./outline.ts";
import type { ParseStore } from "./parse-store.ts";
import { hashWord, LOOKS_BITS, LOOKS_MASK, scanWords, type Words } from "./scan-words.ts";

/** The files that hold a name, and how much it looks `Declared` in each. */
export type Mentions = Map<string, number>;

const READS_AT_ONCE = 128;
const NONE = -1;

/** Which files hold each word. Two words may share a hash, which costs a needless parse at worst. */
export class WordIndex {
  readonly #paths: string[];
  /** The entries of all files. Those of one bucket are chained, from `#first` through `#next`. */
  readonly #entries: Words;
  readonly #files: Int32Array;
  readonly #next: Int32Array;
  readonly #first: Int32Array;

  private constructor(byPath: ReadonlyMap<string, Words>) {
    const all = [...byPath.values()];
    const count = all.reduce((sum, words) => sum + words.length, 0);
    const [entries, files, next] = [
      new Uint32Array(count),
      new Int32Array(count),
      new Int32Array(count),
    ];
    const first = new Int32Array(2 ** Math.ceil(Math.log2(1 + count / 8))).fill(NONE);
    let filled = 0;
    for (const [file, words] of all.entries()) {
      entries.set(words, filled);
      files.fill(file, filled, filled + words.length);
      filled += words.length;
    }
    for (let at = 0; at < count; at++) {
      const bucket = ((entries[at] ?? 0) >>> LOOKS_BITS) & (first.length - 1);
      next[at] = first[bucket] ?? NONE;
      first[bucket] = at;
    }
    this.#paths = [...byPath.keys()];
    [this.#entries, this.#files, this.#next, this.#first] = [entries, files, next, first];
  }

  /** Reads only the files whose words the store lacks. */
  static async of(paths: string[], workspace: Workspace, store: ParseStore): Promise<WordIndex> {
    const ids =
      (await workspace.identifySearchable?.(paths)) ?? new Map(paths.map((it) => [it, null]));
    const toKey = (id: string): string => `words ${id}`;
    const stored = store.read([...ids.values()].flatMap((id) => (id ? toKey(id) : [])));
    const byPath = new Map<string, Words>();
    for (const [path, id] of ids) {
      const bytes = id && stored.get(toKey(id));
      if (bytes) byPath.set(path, new Uint32Array(bytes.buffer));
    }
    const unread = [...ids.keys()].filter((path) => !byPath.has(path));
    // Git unpacks the next files while these are scanned.
    const queue = unread.values();
    const scanSome = async (): Promise<void> => {
      for (const path of queue) {
        const text = await workspace.readFile(path, "head");
        // A blob that is missing now, as in a partial clone, may be there next time.
        if (text === null) continue;
        const words = scanWords(text.length > MOST_CHARACTERS ? "" : text);
        byPath.set(path, words);
        const id = ids.get(path);
        if (id) store.write(toKey(id), new Uint8Array(words.buffer));
      }
    };
    await Promise.all(Array.from({ length: READS_AT_ONCE }, scanSome));
    return new WordIndex(byPath);
  }

  /** In no particular order. */
  find(name: string): Mentions {
    const word = hashWord(name);
    const mentions: Mentions = new Map();
    let at = this.#first[word & (this.#first.length - 1)] ?? NONE;
    for (; at !== NONE; at = this.#next[at] ?? NONE) {
      const entry = this.#entries[at] ?? 0;
      if (entry >>> LOOKS_BITS !== word) continue;
      mentions.set(this.#paths[this.#files[at] ?? 0] ?? "", entry & LOOKS_MASK);
    }
    return mentions;
  }
}
