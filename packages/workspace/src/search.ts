import { posix } from "node:path";
import type { SearchQuery, SearchResult } from "@revtrace/core";
import { recordsOf } from "./git.ts";
import type { Location } from "./location.ts";
import { addToIndex, emptyObject, withSandbox } from "./sandbox.ts";
import { type Entry, pathOf, type Snapshot } from "./snapshot.ts";

const MAX_LINE_LENGTH = 500;
const MAX_TEXT_LENGTH = 2000;
const FILES_READ_AT_ONCE = 32;
/** Git can't look into UTF-16, so any file with such a byte order mark may hold a match. */
const UTF16_MARKS = ["\xff\xfe", "\xfe\xff"];

/**
 * Git names the files that may match, and their lines come from `readText`. So a search shows
 * nothing that reading would refuse, and git's output is no longer than the list of files.
 */
export async function searchIn(
  location: Location,
  snapshot: Snapshot,
  query: SearchQuery,
): Promise<SearchResult> {
  const texts = [...new Set(query.texts)].filter(canBeOnALine);
  const matches: SearchResult["matches"] = [];
  if (texts.length === 0) return { matches, truncated: false };
  const entries = selected(await snapshot.entries(), query);
  const paths = await candidates(location, entries, texts);
  const anyText = `(?:${texts.map(escaped).join("|")})`;
  const pattern = new RegExp(query.wholeWords ? `(?<!\\w)${anyText}(?!\\w)` : anyText, "g");

  for (let start = 0; start < paths.length; start += FILES_READ_AT_ONCE) {
    const batch = paths.slice(start, start + FILES_READ_AT_ONCE);
    const contents = await Promise.all(batch.map((path) => snapshot.readText(path)));
    for (const [index, path] of batch.entries()) {
      for (const { line, text } of matchingLines(contents[index] ?? "", pattern)) {
        if (matches.length >= query.limit) return { matches, truncated: true };
        matches.push({ path, line, text });
      }
    }
  }
  return { matches, truncated: false };
}

function canBeOnALine(text: string): boolean {
  return text.length > 0 && text.length <= MAX_TEXT_LENGTH && !/[\0\r\n]/.test(text);
}

/** Escapes what is special in both JavaScript's patterns and git's extended ones. */
function escaped(text: string): string {
  return text.replace(/[$()*+.?[\\^{|]/g, "\\$&");
}

/** Chosen here, so that no path ever becomes one of git's arguments. */
function selected(entries: Map<string, Entry>, { paths, extensions }: SearchQuery): Entry[] {
  const places = new Set(paths?.map((path) => posix.normalize(path).replace(/(?<=.)\/$/, "")));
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

function* matchingLines(
  content: string,
  pattern: RegExp,
): Generator<{ line: number; text: string }> {
  const endOfLineAt = (index: number): number => {
    const end = content.indexOf("\n", index);
    return end < 0 ? content.length : end;
  };
  let [line, start, end] = [1, 0, endOfLineAt(0)];
  pattern.lastIndex = 0;
  for (let match = pattern.exec(content); match; match = pattern.exec(content)) {
    while (end < match.index) [line, start, end] = [line + 1, end + 1, endOfLineAt(end + 1)];
    const shown = content.slice(start, Math.min(end, start + MAX_LINE_LENGTH)).replace(/\r$/, "");
    // A copy, since a slice would keep the whole file in memory.
    yield { line, text: Buffer.from(shown).toString() };
    pattern.lastIndex = end;
  }
}
