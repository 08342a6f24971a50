import { posix } from "node:path";
import { readInBatches, type SearchQuery, type SearchResult } from "@revtrace/core";
import { createTextFinder, listMatchingLines } from "./find-texts.ts";
import { splitRecords } from "./git.ts";
import type { GuardedSnapshot } from "./guarded-snapshots.ts";
import type { Location } from "./location.ts";
import { addToIndex, emptyObject, withSandbox } from "./sandbox.ts";
import { decodePath, type Entry } from "./snapshot.ts";

const MAX_TEXT_LENGTH = 2000;
const FIRST_ROUND_FILES = 2000;
/** With more, git takes longer to rule a file out than we take to read it. */
const MOST_TEXTS_FOR_GIT = 30;
/** Git can't look into UTF-16, so any file with such a byte order mark may hold a match. */
const UTF16_MARKS = ["\xff\xfe", "\xfe\xff"];

type Match = SearchResult["matches"][number];

/**
 * Git names the files that may match, and their lines come from `readText`. So a search shows
 * nothing that reading would refuse, and git's output is no longer than the list of files.
 */
export async function searchSnapshot(
  location: Location,
  snapshot: GuardedSnapshot,
  query: SearchQuery,
): Promise<SearchResult> {
  const { commonAbove, limit, wholeWords = false } = query;
  const sought = new Set(query.texts.filter(canBeOnALine));
  const counts = new Map<string, number>();
  const commonTexts: string[] = [];
  const hits: { text: string; match: Match }[] = [];
  const find = createTextFinder(sought, wholeWords);
  const entries = selectEntries(await snapshot.entries(), query);

  let lines = 0;
  files: for await (const { path, content } of findCandidateFiles(
    sought,
    entries,
    location,
    snapshot,
  )) {
    for (const { texts, ...shown } of listMatchingLines(find(content), content)) {
      const match = { path, ...shown };
      for (const text of texts) {
        const count = (counts.get(text) ?? 0) + 1;
        counts.set(text, count);
        if (commonAbove === undefined || count <= commonAbove) hits.push({ text, match });
        else if (sought.delete(text)) commonTexts.push(text);
      }
      // While a text may yet prove common, its lines may not count.
      if (commonAbove === undefined && ++lines > limit) break files;
    }
  }
  const matches = [...new Set(hits.filter(({ text }) => sought.has(text)).map((hit) => hit.match))];
  const caveat = await describeUnsearched(snapshot, query);
  return {
    ...(caveat && { caveat }),
    matches: matches.slice(0, limit),
    truncated: matches.length > limit,
    ...(commonAbove !== undefined && { commonTexts }),
  };
}

/** The note names no path, since a path may be ignored or written to mislead a model. */
async function describeUnsearched(snapshot: GuardedSnapshot, query: SearchQuery): Promise<string> {
  const submodules = await snapshot.submodules();
  const places = query.paths?.map((path) => `${posix.normalize(path)}/`) ?? [];
  if (places.some((place) => submodules.some((root) => place.startsWith(`${root}/`)))) {
    return "That path is in a submodule, whose code exists but can't be searched.";
  }
  const filtered = selectEntries(await snapshot.filteredFiles(), query);
  const unsearched = [
    submodules.some(isWithin(query.paths)) && "code in submodules",
    filtered.some(({ isSecret }) => isSecret) && "files behind a git filter",
    filtered.some(({ filter }) => filter === "lfs") && "files in Git LFS",
  ].filter(Boolean);
  return unsearched.length > 0 ? `Not searched, though present: ${unsearched.join("; ")}.` : "";
}

/** Searches in growing batches, so that later ones skip the texts already removed from `sought`. */
async function* findCandidateFiles(
  sought: ReadonlySet<string>,
  entries: readonly Entry[],
  location: Location,
  snapshot: GuardedSnapshot,
): AsyncGenerator<{ path: string; content: string }> {
  const filtered = await snapshot.filteredFiles();
  for (let from = 0, to = FIRST_ROUND_FILES; from < entries.length; [from, to] = [to, to * 4]) {
    if (sought.size === 0) return;
    const round = entries.slice(from, to);
    const all = round.map(({ rawPath }) => decodePath(rawPath));
    const shown = round.flatMap((entry) => {
      const file = filtered.get(decodePath(entry.rawPath));
      if (!file) return entry;
      const object = file.object ?? file.staged?.object;
      return object && !file.isSecret ? { ...entry, object } : [];
    });
    const byPlace = [...Map.groupBy(shown, ({ object }) => object === undefined).values()];
    const named = new Set(
      sought.size > MOST_TEXTS_FOR_GIT
        ? all
        : (
            await Promise.all(byPlace.map((group) => grepCandidates(location, group, [...sought])))
          ).flat(),
    );
    const paths = all.filter((path) => named.has(path) || snapshot.edited?.has(path));
    for await (const [path, content] of readInBatches(paths, (it) => snapshot.readText(it))) {
      yield { path, content: content ?? "" };
    }
  }
}

function canBeOnALine(text: string): boolean {
  return text.length > 0 && text.length <= MAX_TEXT_LENGTH && !/[\0\r\n]/.test(text);
}

/** Escapes what is special in git's extended patterns. */
function escapeGitPattern(text: string): string {
  return text.replace(/[$()*+.?[\\^{|]/g, "\\$&");
}

/** Chosen here, so that no path ever becomes one of git's arguments. */
function selectEntries<T>(entries: Map<string, T>, { paths, extensions }: SearchQuery): T[] {
  const isInScope = isWithin(paths);
  const chosen: T[] = [];
  for (const [path, entry] of entries) {
    if (extensions && !extensions.some((extension) => path.endsWith(extension))) continue;
    if (isInScope(path)) chosen.push(entry);
  }
  return chosen;
}

function isWithin(paths: SearchQuery["paths"]): (path: string) => boolean {
  const places = new Set(paths?.map((path) => posix.normalize(path).replace(/(?<=.)\/$/, "")));
  const isInside = (path: string): boolean =>
    places.has(path) || (path.includes("/") && isInside(path.slice(0, path.lastIndexOf("/"))));
  return places.size === 0 || places.has(".") ? () => true : isInside;
}

/** Git searches an index that holds only these files, which are all on disk or all stored. */
async function grepCandidates(
  location: Location,
  entries: readonly Entry[],
  texts: readonly string[],
): Promise<string[]> {
  const [first] = entries;
  if (!first) return [];
  const onDisk = first.object === undefined;
  const empty = emptyObject(location, "blob");
  const asBytes = texts.map((text) => Buffer.from(text).toString("latin1"));
  const alternatives = new Set([...UTF16_MARKS, ...asBytes.map(escapeGitPattern)]);
  const output = await withSandbox(
    location,
    onDisk ? location.root : undefined,
    async (sandbox) => {
      const files = entries.map(({ rawPath, object }) => ({ rawPath, object: object ?? empty }));
      await addToIndex(sandbox, files);
      // One pattern, since git would read each file once for every pattern.
      const input = Buffer.from([...alternatives].join("|"), "latin1");
      const args = ["grep", ...(onDisk ? [] : ["--cached"]), "-zl", "--text", "-E", "-f", "-"];
      return sandbox.git.run(args, { input, allowExits: [1] });
    },
  );
  return splitRecords(output).map(decodePath);
}
