import type { Location } from "@revtrace/core";

/** Finds what overlaps a location without going through everything. */
export class LineIndex<T> {
  readonly #byLine = new Map<string, { item: T; order: number }[]>();
  #count = 0;

  static of<T extends Location>(items: readonly T[]): LineIndex<T> {
    const index = new LineIndex<T>();
    for (const item of items) index.add(item, item);
    return index;
  }

  add(location: Location, item: T): void {
    const entry = { item, order: this.#count++ };
    for (const key of listKeys(location)) {
      const entries = this.#byLine.get(key) ?? [];
      entries.push(entry);
      this.#byLine.set(key, entries);
    }
  }

  /** In the order in which they were added. */
  on(location: Location): T[] {
    const entries = new Set(listKeys(location).flatMap((key) => this.#byLine.get(key) ?? []));
    return [...entries].sort((a, b) => a.order - b.order).map(({ item }) => item);
  }
}

function listKeys({ path, side, line, endLine }: Location): string[] {
  return Array.from({ length: endLine - line + 1 }, (_, at) => `${line + at} ${side} ${path}`);
}
