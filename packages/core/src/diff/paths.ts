import { isUtf8 } from "node:buffer";

const ESCAPES: Record<string, string> = {
  a: "\x07",
  b: "\b",
  f: "\f",
  n: "\n",
  r: "\r",
  t: "\t",
  v: "\v",
};
/** A timestamp or a revision after a name, where an editor turned the tab into spaces. */
const LABEL = / (?:\d{4}-\d\d-\d\d \d\d:\d\d:\d\d|\((?:revision \d+|working copy|nonexistent)\))/;
/** How GNU diff, Mercurial and Subversion label the side on which a file doesn't exist. */
const ABSENT = /1970-01-01|1969-12-31|Jan 01 00:00:00 1970|\((?:nonexistent|revision 0)\)/;

const MAX_PREFIX_DIFFERENCE = 32;

/** A file's name on the old and the new side, as printed. */
export type Names = readonly [before: string, after: string];

/** Undoes git's C-style quoting, in which octal escapes are bytes. */
export function unquote(name: string): string {
  if (name.length < 2 || !name.startsWith('"') || !name.endsWith('"')) return name;
  const unescaped = Buffer.from(name.slice(1, -1))
    .toString("latin1")
    .replace(/\\(?:([0-7]{3})|(.))/g, (_, octal: string | undefined, letter: string) =>
      octal ? String.fromCharCode(Number.parseInt(octal, 8)) : (ESCAPES[letter] ?? letter),
    );
  const bytes = Buffer.from(unescaped, "latin1");
  return bytes.toString(isUtf8(bytes) ? "utf8" : "latin1");
}

export interface Side {
  /** Null for `/dev/null`. */
  name: string | null;
  absent: boolean;
  /** A timestamp or a revision follows the name. */
  labelled: boolean;
}

/** Reads a `---` or `+++` line. */
export function parseNameLine(line: string): Side {
  const text = line.slice(4).trimStart();
  const tab = text.indexOf("\t");
  const end = tab >= 0 ? tab : text.search(LABEL);
  const printed = end < 0 ? text : text.slice(0, end);
  // Git ends a name that holds a space with a tab, so only then is a final space part of it.
  const name = unquote(tab >= 0 ? printed : printed.trimEnd());
  const label = text.slice(printed.length).trim();
  const labelled = label !== "";
  if (name === "/dev/null") return { name: null, absent: true, labelled };
  return { name, absent: ABSENT.test(label), labelled };
}

/** Splits two names that may themselves hold the separator, where they share the longest path. */
export function splitNames(text: string, separator: string): Names {
  const splitAt = (at: number): Names => [
    unquote(text.slice(0, at)),
    unquote(text.slice(at + separator.length)),
  ];
  const splits = [text.indexOf(`${separator}b/`), text.indexOf(`${separator}"`)];
  for (let at = text.indexOf(separator); at >= 0; at = text.indexOf(separator, at + 1)) {
    // The names differ only by their prefixes, so the right place is near the middle.
    if (Math.abs(at - text.length / 2) < MAX_PREFIX_DIFFERENCE) splits.push(at);
  }
  const [best] = splits
    .concat(text.indexOf(separator))
    .filter((at) => at >= 0)
    .map(splitAt)
    .map((names) => ({ names, shared: findSharedPath(names).length }))
    .sort((a, b) => b.shared - a.shared);
  return best?.names ?? [unquote(text), unquote(text)];
}

/** The whole folder and file names with which both names end. */
export function findSharedPath([before, after]: Names): string {
  const [left, right] = [before.split("/"), after.split("/")];
  let from = right.length;
  while (from > 0 && left.pop() === right[from - 1]) from--;
  return right.slice(from).join("/");
}

export interface Paths {
  path: string;
  previousPath: string | null;
  /** What stood before the path on each side, such as `a/` and `b/` or two compared folders. */
  prefixes: Names;
}

/** Removes prefixes such as `a/` and `b/`, which are whatever the two names start with differently. */
export function stripPrefixes([before, after]: Names): Paths {
  if (before.startsWith("a/") && after.startsWith("b/")) {
    const [from, path] = [before.slice(2), after.slice(2)];
    return { path, previousPath: from === path ? null : from, prefixes: ["a/", "b/"] };
  }
  const path = findSharedPath([before, after]);
  if (path === "") return { path: after, previousPath: null, prefixes: ["", ""] };
  return {
    path: path.replace(/^\.\//, ""),
    previousPath: null,
    prefixes: [before.slice(0, -path.length), after.slice(0, -path.length)],
  };
}
