import { hash } from "node:crypto";
import { decodeWeights } from "../embedder.ts";
import { mix } from "../features.ts";
import { ETraceHead } from "../records.ts";

/** An e-trace's vector, as the tables hold it. */
export interface StoredVector {
  /** A `bigint`, equal for the vectors of one repository, embedder and length. */
  space: string;
  /** A `bit(512)`, in hexadecimal. */
  sketch: string;
  /** A `sparsevec`. */
  embedding: string;
}

const SKETCH_BITS = 512;
/** What a `sparsevec` can have: dimensions, and weights that are not zero. */
const DIMENSIONS = 1_000_000_000;
const MAX_WEIGHTS = 16_000;

export function toStoredVector(repository: string, head: string): StoredVector {
  const embedding = ETraceHead.parse(JSON.parse(head));
  const { weights, length } = decodeWeights(embedding);
  const usable = weights
    .filter(([, weight]) => Number.isFinite(weight) && weight !== 0)
    .slice(0, MAX_WEIGHTS);
  const indexed = new Map(usable.map(([index, weight]) => [(index % DIMENSIONS) + 1, weight]));
  const pairs = Array.from(indexed, ([index, weight]) => `${index}:${weight.toPrecision(7)}`);
  const space = JSON.stringify([repository, embedding.embedder, length]);
  return {
    space: String(hash("sha256", space, "buffer").readBigInt64LE()),
    sketch: `x${computeSketch(usable).toString("hex")}`,
    embedding: `{${pairs.join()}}/${DIMENSIONS}`,
  };
}

/**
 * SimHash: each bit tells which side of a fixed random plane the vector lies on, so the share of
 * bits in which two sketches differ estimates the vectors' angle, whatever their length.
 */
function computeSketch(weights: readonly [number, number][]): Buffer {
  const sides = new Float64Array(SKETCH_BITS);
  for (const [index, weight] of weights) {
    const seed = mix(index + 1);
    for (let bit = 0; bit < SKETCH_BITS; bit++) {
      const random = mix(seed + Math.imul(bit, 0x9e3779b9));
      // Bell-shaped: with signs alone, a short change's heaviest word would decide every bit.
      sides[bit] = (sides[bit] ?? 0) + weight * ((random >>> 16) - (random & 0xffff));
    }
  }
  const sketch = Buffer.alloc(SKETCH_BITS / 8);
  for (const [bit, side] of sides.entries()) {
    if (side > 0) sketch[bit >> 3] = (sketch[bit >> 3] ?? 0) | (0x80 >> (bit & 7));
  }
  return sketch;
}
