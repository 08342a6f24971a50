/** The true cosines of lexical vectors, worked out with nothing of the store's. */
export class ExactSearch {
  /** By term: an entry's number, then its weight, and so on. */
  readonly #postings = new Map<number, number[]>();
  #size = 0;

  add(vector: string): void {
    for (const [term, weight] of parseTerms(vector)) {
      const posting = this.#postings.get(term) ?? [];
      posting.push(this.#size, weight);
      this.#postings.set(term, posting);
    }
    this.#size++;
  }

  /** The `count` highest from `threshold` up, highest first. */
  best(vector: string, count: number, threshold: number): number[] {
    const cosines = new Float64Array(this.#size);
    for (const [term, weight] of parseTerms(vector)) {
      const posting = this.#postings.get(term) ?? [];
      for (let at = 0; at < posting.length; at += 2) {
        const entry = posting[at] ?? 0;
        cosines[entry] = (cosines[entry] ?? 0) + weight * (posting[at + 1] ?? 0);
      }
    }
    const hits = cosines.filter((cosine) => cosine >= threshold).sort();
    return [...hits.reverse().slice(0, count)];
  }
}

function* parseTerms(vector: string): Generator<[number, number]> {
  const bytes = Buffer.from(vector, "base64");
  for (let at = 0; at < bytes.length; at += 8) {
    yield [bytes.readUInt32LE(at), bytes.readFloatLE(at + 4)];
  }
}
