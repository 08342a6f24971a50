import { readInBatches, type SearchResult } from "@revtrace/core";
import { findVisibleHits, type Hit, type Match, MOST_FETCHED, toPassages } from "./hits.ts";
import {
  AS_INSTALLED,
  finishSnippets,
  joinNotes,
  type LookupResult,
  type LookupSources,
  maskedLines,
  toMaskedLines,
} from "./sources.ts";

export const MOST_HITS = 25;
/** The hits after these are shown as single lines. */
const HITS_WITH_CONTEXT = 10;
const CONTEXT_LINES = 2;
/** To be counted, a hit's whole file must be masked. */
const MOST_COUNTED = 100;

interface SearchRequest {
  text: string;
  path?: string | undefined;
  package?: string | undefined;
}

interface Searched extends SearchResult {
  readLines(path: string): Promise<string[] | undefined>;
}

export async function search(args: SearchRequest, sources: LookupSources): Promise<LookupResult> {
  const { matches, truncated, caveat, readLines } = args.package
    ? await searchDependency(args.package, args, sources)
    : await searchRepository(args, sources);
  const sought = { text: args.text, most: MOST_COUNTED };
  const hits = await findVisibleHits(matches, sought, readLines, sources.masker);
  const shown = hits.slice(0, MOST_HITS).map((hit, at) => {
    const around = at < HITS_WITH_CONTEXT ? CONTEXT_LINES : 0;
    return { ...hit, before: around, after: around };
  });
  return {
    snippets: await finishSnippets(toPassages(shown), sources.masker),
    note: joinNotes(describeRest(hits, truncated), caveat),
  };
}

function describeRest(hits: readonly Hit[], truncated: boolean): string {
  if (hits.length === 0) return "No matches.";
  const more = hits.length - MOST_HITS;
  if (more <= 0) return truncated ? "There may be more matches; narrow the search." : "";
  const count = truncated || hits.length === MOST_COUNTED ? `at least ${more}` : more;
  return `Matches not shown: ${count}; narrow the search.`;
}

async function searchRepository(
  { text, path }: SearchRequest,
  { workspace, masker }: LookupSources,
): Promise<Searched> {
  const query = { texts: [text], limit: MOST_FETCHED, ...(path && { paths: [path] }) };
  const found = await workspace.search(query);
  return { ...found, readLines: (file) => maskedLines(file, workspace, masker) };
}

async function searchDependency(
  name: string,
  { text: sought, path: part = "" }: SearchRequest,
  { workspace, masker }: LookupSources,
): Promise<Searched> {
  // A vendored package may be committed.
  const read = async (path: string): Promise<string | undefined> =>
    (await workspace.readFile(path, "head")) ?? (await workspace.readDependency?.(path))?.text;
  const paths = (await workspace.listDependency?.(name)) ?? [];
  const matches: Match[] = [];
  let isInstalled = false;
  for await (const [path, content] of readInBatches(paths, read)) {
    isInstalled ||= content !== undefined;
    if (sought === "" || !path.includes(part) || !content?.includes(sought)) continue;
    for (const [at, text] of content.split("\n").entries()) {
      if (text.includes(sought)) matches.push({ path, line: at + 1, text });
    }
    if (matches.length > MOST_FETCHED) break;
  }
  return {
    matches,
    truncated: matches.length > MOST_FETCHED,
    caveat: isInstalled ? AS_INSTALLED : "The source of that package is not at hand.",
    readLines: async (path) => toMaskedLines(path, await read(path), masker),
  };
}
