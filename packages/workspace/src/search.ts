import { posix } from "node:path";
import { readInBatches, type SearchQuery, type SearchResult } from "@revtrace/core";
import { finderOf, linesAt } from "./find-texts.ts";
import { recordsOf } from "./git.ts";
import type { Location } from "./location.ts";
import { addToIndex, emptyObject, withSandbox } from "./sandbox.ts";
import { type Entry, pathOf, type Snapshot } from "./snapshot.ts";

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
export async function searchIn(
  location: Location,
  snapshot: Snapshot,
  query: SearchQuery,
): Promise<SearchResult> {
  const { commonAbove, limit, wholeWords = false } = query;
  const sought = new Set(query.texts.filter(canBeOnALine));
  const counts = new Map<string, number>();
  const commonTexts: string[] = [];
  const hits: { text: string; match: Match }[] = [];
  const find = finderOf(sought, wholeWords);
  const entries = selected(await snapshot.entries(), query);

  let lines = 0;
  files: for await (const { path, content } of filesThatMayHold(
    sought,
    entries,
    location,
    snapshot,
  )) {
    for (const { texts, ...shown } of linesAt(find(content), content)) {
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
  return {
    matches: matches.slice(0, limit),
    truncated: matches.length > limit,
    ...(commonAbove !== undefined && { commonTexts }),
  };
}

/** Goes in growing rounds, so that a text which has left `sought` costs nothing in the next. */
async function* filesThatMayHold(
  sought: ReadonlySet<string>,
  entries: readonly Entry[],
  location: Location,
  snapshot: Snapshot,
): AsyncGenerator<{ path: string; content: string }> {
  for (let from = 0, to = FIRST_ROUND_FILES; from < entries.length; [from, to] = [to, to * 4]) {
    if (sought.size === 0) return;
    const round = entries.slice(from, to);
    const all = round.map(({ rawPath }) => pathOf(rawPath));
    const named = new Set(
      sought.size > MOST_TEXTS_FOR_GIT ? all : await candidates(location, round, [...sought]),
    );
    const paths = snapshot.edited
      ? all.filter((path) => named.has(path) || snapshot.edited?.has(path))
      : [...named];
    for await (const [path, content] of readInBatches(paths, (it) => snapshot.readText(it))) {
      yield { path, content: content ?? "" };
    }
  }
}

function canBeOnALine(text: string): boolean {
  return text.length > 0 && text.length <= MAX_TEXT_LENGTH && !/[\0\r\n]/.test(text);
}

/** Escapes what is special in git's extended patterns. */
function escaped(text: string): string {
  return text.replace(/[$()*+.?[\\^{|]/g, "\\$&");
}

/** Chosen here, so that no path ever becomes one of git's arguments. */
function selected(entries: Map<string, Entry>, { paths, extensions }: SearchQuery): Entry[] {
  const places = new Set(
    paths?.map((path) =>
      entries.has(path) ? path : posix.normalize(path).replace(/(?<=.)\/$/, ""),
    ),
  );
  const isInside = (path: string): boolean =>
    places.has(path) || (path.includes("/") && isInside(path.slice(0, path.lastIndexOf("/"))));
  const everywhere = places.size === 0 || places.has(".");
  const chosen: Entry[] = [];
  for (const [path, entry] of entries) {
    if (extensions && !extensions.some((extension) => path.endsWith(extension))) continue;
    if (everywhere || isInside(path)) chosen.push(entry);
  }
  return chosen;
}

/** Git searches an index that holds only these files. */
async function candidates(
  location: Location,
  entries: readonly Entry[],
  texts: readonly string[],
): Promise<string[]> {
  const [first] = entries;
  if (!first) return [];
  const onDisk = first.object === undefined;
  const empty = emptyObject(location, "blob");
  const alternatives = new Set([...UTF16_MARKS, ...texts.flatMap(encodingsOf).map(escaped)]);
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
  return recordsOf(output).map(pathOf);
}

/** The text's bytes in UTF-8 and, if it can be written so, in Latin-1. */
function encodingsOf(text: string): string[] {
  const utf8 = Buffer.from(text).toString("latin1");
  return /[\u0100-\uffff]/.test(text) ? [utf8] : [utf8, text];
}
