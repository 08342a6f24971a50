import type { SearchResult, Snippet } from "@revtrace/core";
import { findLanguage, isTestPath } from "@revtrace/core/internal";
import type { RunMasker } from "../../change/mask-run.ts";
import { isProse } from "../../change/trivial.ts";

export type Match = SearchResult["matches"][number];

/** A match that a model may know of, with all the masked lines of its file. */
export interface Hit {
  path: string;
  line: number;
  lines: readonly string[];
}

/** Far more than is shown, since they come by path, and tests or docs may come first. */
export const MOST_FETCHED = 2000;
const MATCHES_AT_ONCE = 50;

const EXAMPLE_FOLDER = /(?:^|[/._-])(?:examples?|samples?|bench(?:es|marks?)?|docs?)_*\//i;

/** Production code, then its settings, data and typings, then tests and examples, then prose. */
function rankPath(path: string): number {
  if (isProse(path)) return 4;
  const isTest = isTestPath(path) || EXAMPLE_FOLDER.test(path);
  return (isTest ? 2 : 0) + (findLanguage(path) && !/\.d\.[cm]?ts$/.test(path) ? 0 : 1);
}

/**
 * The best `most` of the matches that lie outside secrets. One inside a secret is neither shown nor
 * counted, since that would let the model spell the secret out, letter by letter.
 */
export async function findVisibleHits(
  matches: readonly Match[],
  { text, most }: { text: string; most: number },
  readLines: (path: string) => Promise<string[] | undefined>,
  masker: RunMasker,
): Promise<Hit[]> {
  const waiting = matches
    .map((match) => ({ ...match, rank: rankPath(match.path) }))
    .sort((a, b) => a.rank - b.rank);
  const files = new Map<string, string[]>();
  let hits: Hit[] = [];
  while (hits.length < most && waiting.length > 0) {
    const batch = waiting.splice(0, MATCHES_AT_ONCE);
    await masker.learnAround(batch.map((match) => match.text));
    for (const { path, line } of batch) {
      const lines = files.get(path) ?? (await readLines(path)) ?? [];
      files.set(path, lines);
      hits.push({ path, line, lines });
    }
    // A later file may have named a secret that an earlier one holds.
    hits = hits.filter(({ path, line, lines }) =>
      masker.maskCopies(lines[line - 1] ?? "", { path }).includes(text),
    );
  }
  return hits.slice(0, most);
}

/** Each hit with the lines around it. Passages that overlap or touch become one. */
export function toPassages(hits: readonly (Hit & { before: number; after: number })[]): Snippet[] {
  const passages: (Hit & { from: number; to: number })[] = [];
  for (const hit of hits) {
    const [from, to] = [Math.max(hit.line - hit.before, 1), hit.line + hit.after];
    const last = passages.at(-1);
    if (last?.path === hit.path && from <= last.to + 1) last.to = Math.max(last.to, to);
    else passages.push({ ...hit, from, to });
  }
  return passages.map(({ path, lines, from, to }) => ({
    path,
    startLine: from,
    text: lines.slice(from - 1, to).join("\n"),
  }));
}
