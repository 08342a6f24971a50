import type { Outline } from "./gate/outline.ts";
import { readLineText } from "./signature.ts";

/** What retrieval knows of a change. */
export interface ChangeSummary {
  outline: Outline;
  title: string;
  description: string;
}

/** Weights by term; a term is the hash of a word, or of a path. */
export type Terms = ReadonlyMap<number, number>;

const WEIGHTS = { path: 3, changed: 2, context: 0.5, title: 1, description: 0.25 };
const MAX_TERMS = 128;
const MAX_TEXT_LENGTH = 2000;
const WORD = /[\p{L}\p{N}_]+/gu;
/** Words with a digit are left out, so that versions and digests don't count. */
const DIGIT = /\d/;
const BANDS = 8;
const ROWS_PER_BAND = 2;
/** Fits the 8,192 tokens that embedding models commonly take. */
const MAX_EMBEDDED_LENGTH = 8000;

/** The change's heaviest terms. A repeated word counts by the logarithm of its count. */
export function extractTerms({ outline, title, description }: ChangeSummary): Terms {
  const counts = new Map<string, number>();
  const add = (text: string, weight: number): void => {
    for (const word of text.slice(0, MAX_TEXT_LENGTH).toLowerCase().match(WORD) ?? []) {
      if (!DIGIT.test(word)) counts.set(word, (counts.get(word) ?? 0) + weight);
    }
  };
  add(title, WEIGHTS.title);
  // A bot's release notes outweigh its bump, and the push that merges the bump has none.
  if (!outline.bumpsOnly) add(description, WEIGHTS.description);
  for (const { marker, path, text } of outline.rows) {
    if (marker === "#") counts.set(`/${path}`, WEIGHTS.path ** 2);
    else add(text, marker === "+" || marker === "-" ? WEIGHTS.changed : WEIGHTS.context);
  }
  const terms = Array.from(counts, ([word, count]) => [hashWord(word), Math.log1p(count)] as const);
  return new Map(terms.sort((a, b) => b[1] - a[1] || a[0] - b[0]).slice(0, MAX_TERMS));
}

/** Weighted MinHash: the more weight two changes share, the likelier they are to share a band. */
export function computeBands(terms: Terms): string[] {
  const pick = (seed: number): number => {
    let [chosen, lowest] = [0, Number.POSITIVE_INFINITY];
    for (const [term, weight] of terms) {
      const rank = -Math.log((mix(term ^ mix(seed + 1)) + 1) / 2 ** 32) / weight ** 2;
      if (rank < lowest) [chosen, lowest] = [term, rank];
    }
    return chosen;
  };
  return Array.from({ length: BANDS }, (_, band) => {
    const rows = Array.from({ length: ROWS_PER_BAND }, (_, row) =>
      pick(band * ROWS_PER_BAND + row),
    );
    return `${band}:${rows.join()}`;
  });
}

/** The masked text that an embedding model is given. */
export function toEmbeddingText({ outline, title, description }: ChangeSummary): string {
  const rows = outline.rows.filter(({ marker }) => marker !== " ");
  const patch = rows.map(({ marker, text }) => marker + readLineText(text)).join("\n");
  const text = [title, description.slice(0, MAX_TEXT_LENGTH), patch].join("\n");
  return text.slice(0, MAX_EMBEDDED_LENGTH).toWellFormed();
}

/** FNV-1a. */
function hashWord(word: string): number {
  let hash = 0x811c9dc5;
  for (let index = 0; index < word.length; index++) {
    hash = Math.imul(hash ^ word.charCodeAt(index), 0x01000193);
  }
  return hash >>> 0;
}

/** The finalizer of MurmurHash3. */
export function mix(value: number): number {
  let hash = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
  return (hash ^ (hash >>> 16)) >>> 0;
}
