import { InputError } from "@revtrace/core";
import { type ChangeSummary, extractTerms, toEmbeddingText } from "./features.ts";

/** The part of LangChain's `Embeddings` that the cache uses. */
export interface Embeddings {
  embedDocuments(texts: string[]): Promise<number[][]>;
}

/** Base64 of little-endian (dimension: uint32, weight: float32) pairs, or of weights alone. */
export type Vector = string;

export interface Embedder {
  /** Vectors are compared only when their embedders' ids are equal. */
  id: string;
  /** Unit vectors, one for each subject. */
  embed(subjects: readonly ChangeSummary[]): Promise<Vector[]>;
  /** Returns the cosine of `query` with any other vector. */
  scorer(query: Vector): (other: Vector) => number;
}

export const lexicalEmbedder: Embedder = {
  id: "lexical-1",
  embed: async (subjects) =>
    subjects.map((subject) => {
      const terms = extractTerms(subject);
      const length = Math.hypot(...terms.values());
      const bytes = Buffer.alloc(terms.size * 8);
      let offset = 0;
      for (const [term, weight] of terms) {
        offset = bytes.writeFloatLE(weight / length, bytes.writeUInt32LE(term, offset));
      }
      return bytes.toString("base64");
    }),
  scorer(query) {
    const weights = new Map<number, number>();
    forEachTerm(query, (term, weight) => weights.set(term, weight));
    return (other) => {
      let sum = 0;
      forEachTerm(other, (term, weight) => {
        sum += weight * (weights.get(term) ?? 0);
      });
      return sum;
    };
  },
};

function forEachTerm(vector: Vector, visit: (term: number, weight: number) => void): void {
  const bytes = Buffer.from(vector, "base64");
  for (let offset = 0; offset < bytes.length; offset += 8) {
    visit(bytes.readUInt32LE(offset), bytes.readFloatLE(offset + 4));
  }
}

/** A vector's (dimension, weight) pairs. A lexical one has no `length`. */
export function decodeWeights({ embedder, vector }: { embedder: string; vector: Vector }): {
  weights: [number, number][];
  length: number | null;
} {
  const weights: [number, number][] = [];
  if (embedder === lexicalEmbedder.id) {
    forEachTerm(vector, (term, weight) => weights.push([term, weight]));
    return { weights, length: null };
  }
  const bytes = Buffer.from(vector, "base64");
  for (let at = 0; at < bytes.length; at += 4) weights.push([at / 4, bytes.readFloatLE(at)]);
  return { weights, length: weights.length };
}

export function denseEmbedder(
  embeddings: Embeddings,
  id = identifyEmbeddings(embeddings),
): Embedder {
  return {
    id,
    async embed(subjects) {
      const vectors = await embeddings.embedDocuments(subjects.map(toEmbeddingText));
      if (vectors.length !== subjects.length) {
        throw new Error(
          `The embedder gave ${vectors.length} vectors for ${subjects.length} texts.`,
        );
      }
      return vectors.map((vector) => {
        const length = Math.sqrt(vector.reduce((sum, weight) => sum + weight ** 2, 0)) || 1;
        const bytes = Buffer.alloc(vector.length * 4);
        for (const [index, weight] of vector.entries())
          bytes.writeFloatLE(weight / length, index * 4);
        return bytes.toString("base64");
      });
    },
    scorer(query) {
      const weights = Buffer.from(query, "base64");
      return (other) => {
        const bytes = Buffer.from(other, "base64");
        if (bytes.length !== weights.length) return 0;
        let sum = 0;
        for (let at = 0; at < bytes.length; at += 4)
          sum += bytes.readFloatLE(at) * weights.readFloatLE(at);
        return sum;
      };
    },
  };
}

function identifyEmbeddings(embeddings: Embeddings): string {
  const { model, modelName, dimensions } = embeddings as Embeddings & Record<string, unknown>;
  const name = model ?? modelName;
  const kind = embeddings.constructor.name;
  if (typeof name !== "string" && kind === "Object") {
    throw new InputError("These embeddings have no `model`. Name them with `embedderId`.");
  }
  return [kind, name, dimensions].filter((part) => part !== undefined).join(":");
}
