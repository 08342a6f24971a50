// A search for the workspaces whose files git can't look into.
import { posix } from "node:path";
import type { SearchQuery, SearchResult } from "@revtrace/core";

const WORD = String.raw`[\p{L}\p{N}_]`;
const WORDS = new RegExp(`${WORD}+`, "gu");

/** The files that the query's paths and extensions let in. */
export function searchedAmong(
  all: readonly string[],
  { paths, extensions }: SearchQuery,
): string[] {
  const places = new Set(paths?.map((place) => posix.join("/", place, ".")));
  const isInside = (path: string): boolean =>
    places.has(path) || (path !== "/" && isInside(posix.dirname(path)));
  return all.filter(
    (path) =>
      (places.size === 0 || isInside(`/${path}`)) &&
      (extensions?.some((end) => path.endsWith(end)) ?? true),
  );
}

/** Whole words are looked up in a set, since a query may hold thousands. */
export function createMatcher({
  texts,
  wholeWords,
}: SearchQuery): (path: string, content: string) => SearchResult["matches"] {
  const words = new Set(wholeWords ? texts.filter((text) => text.match(WORDS)?.[0] === text) : []);
  const any = texts
    .filter((text) => !words.has(text))
    .map((text) => text.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&"))
    .join("|");
  const pattern = new RegExp(wholeWords ? `(?<!${WORD})(?:${any})(?!${WORD})` : any, "u");
  const holdsAny = (line: string): boolean =>
    (any !== "" && pattern.test(line)) ||
    (words.size > 0 && (line.match(WORDS) ?? []).some((word) => words.has(word)));
  return (path, content) =>
    content
      .split(/\r?\n/)
      .flatMap((text, at) => (holdsAny(text) ? { path, line: at + 1, text } : []));
}
