import { posix } from "node:path";
import { findLanguage } from "@revtrace/core/internal";

/** Something on a line that may name a file, a module or a folder. */
export interface Name {
  /** With slashes, whatever the language writes. */
  path: string;
  /** It starts with `./` or `../`, or with dots in Python. */
  relative: boolean;
}

/** A file that is imported by the name of its folder. */
export const FOLDER_MODULE = /(?:^|\/)(?:index|__init__|mod)$/;
/** Words of a Rust path that name no file or folder. */
export const RUST_ROOTS = ["crate", "self", "super"];

const WORD = /[\p{L}\p{N}_@~$./\\+-]+/gu;
const QUOTED_WITH_SPACE = /["'`]([^"'`\s]{1,200}(?: [^"'`\s]{1,200}){1,9})["'`]/g;
const FROM_IMPORT = /^\s*from ([\w.]+) import \(?([\w, ]*)/;
const RUST_USE = /\buse ([\w:]+)::\{([\w, ]*)/;
const IMPORT_LINE =
  /^\s*(?:(?:pub(?:\(\w+\))? )?(?:mod|use)|from|import|@import|@use|include|source)\b|\b(?:require(?:_relative)?|import(?:_module)?|from) ?\(?["']/;

/** The files that can import one another share a family. Undefined for a file that is not source. */
export function findFamily(path: string): string | undefined {
  return findLanguage(path)?.family;
}

/** The same for two files that can share code: their family, or else their extension. */
export function findFamilyOrExtension(path: string): string {
  return findFamily(path) ?? posix.extname(path);
}

/** What an import calls the file: its path without the extension, or the folder that it stands for. */
export function findModule(path: string): string | undefined {
  const family = findFamily(path);
  if (family === "go") return posix.dirname(path);
  if (path.endsWith(".json")) return path.slice(0, -".json".length);
  const module = family && path.replace(/\.d\.[cm]?ts$|\.\w+$/, "").replace(FOLDER_MODULE, "");
  return family === "css" ? module?.replace(/(?<=^|\/)_(?=[^/]*$)/, "") : module;
}

/** The names on a line of the file at `path`. In source, a lone word counts only in an import. */
export function findNames(line: string, path: string): Name[] {
  const family = findFamily(path);
  const text = family === "rust" ? line.replaceAll("::", ".") : line;
  const [, stem, list = ""] = FROM_IMPORT.exec(line) ?? RUST_USE.exec(line) ?? [];
  const listed = list
    .split(",")
    .flatMap((item) => /\w+/.exec(item)?.[0] ?? [])
    .map((item) => `${stem?.replaceAll("::", ".")}${stem?.endsWith(".") ? "" : "."}${item}`);
  const words = [
    ...(stem && family === "python" ? [stem] : (text.match(WORD) ?? [])),
    ...listed,
    ...Array.from(line.matchAll(QUOTED_WITH_SPACE), ([, quoted = ""]) => quoted),
  ];
  const isListItem = family === "python" && /^\s+\w+,$/.test(line);
  const isImport = isListItem || IMPORT_LINE.test(line);
  return words
    .flatMap((word) => readWord(word, family, isImport))
    .filter(({ path, relative }) => !family || isImport || relative || /[./]/.test(path));
}

function readWord(word: string, family: string | undefined, isImport: boolean): Name[] {
  const slashed = word.replace(/\\+/g, "/").replace(/(?<=\w)\.$/, "");
  if (slashed.includes("/")) {
    return [{ path: slashed.replace(/^[@~]\//, ""), relative: /^\.\.?\//.test(slashed) }];
  }
  const dots = family === "python" && isImport ? slashed.search(/[^.]|$/) : 0;
  const start = dots > 0 ? `./${"../".repeat(dots - 1)}` : "";
  const segments = slashed
    .slice(dots)
    .split(".")
    .filter((segment) => family !== "rust" || !RUST_ROOTS.includes(segment));
  // A dotted name may go on to something inside its module.
  const fewest = isImport ? 1 : 2;
  const modules = segments
    .map((_, at) => segments.slice(0, segments.length - at))
    .filter((some) => some.length >= fewest && !some.includes(""))
    .slice(0, 3)
    .map((some) => ({ path: start + some.join("/"), relative: dots > 0 }));
  return dots > 0 ? modules : [{ path: slashed, relative: false }, ...modules];
}

/** Each ending of a path that starts at a segment, longest first. */
export function listEndings(path: string): string[] {
  const segments = path.split("/");
  return segments.map((_, at) => segments.slice(at).join("/"));
}
