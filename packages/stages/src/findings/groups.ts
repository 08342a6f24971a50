/** Sorts keys into groups, from word that two of them belong together. */
export class Groups<Key> {
  readonly #members = new Map<Key, Key[]>();

  constructor(pairs: Iterable<readonly [Key, Key]> = []) {
    for (const [a, b] of pairs) this.join(a, b);
  }

  join(a: Key, b: Key): void {
    const [first, second] = [this.#members.get(a) ?? [a], this.#members.get(b) ?? [b]];
    if (first[0] === second[0]) return;
    const [larger, smaller] = first.length < second.length ? [second, first] : [first, second];
    for (const key of smaller) larger.push(key);
    for (const key of [a, b, ...smaller]) this.#members.set(key, larger);
  }

  /** One key of its group, the same for all of them. */
  find(key: Key): Key {
    return this.#members.get(key)?.[0] ?? key;
  }
}
