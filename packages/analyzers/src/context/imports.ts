import { posix } from "node:path";
import { LRUCache } from "lru-cache";
import { findParsedLanguage } from "../grammars.ts";

/**
 * Imports are matched to files by their paths alone. No build file is read, so aliases, source
 * roots and module names all work alike: by the segments that a path and an import end with.
 */
export interface Import {
  /** Where it may point, the more exact first: in `from a import b`, `b` may be a module. */
  modules: string[][];
  /** The modules are paths from the repository's root. */
  relative: boolean;
  /** What it takes from the module; undefined for the module itself. */
  name: string | undefined;
  /** What the importing file calls it; undefined when it takes every name. */
  binding: string | undefined;
}

/** Files that stand for their folder. */
const FOLDER_FILE = /(?:^|\/)(?:index(?:\.d)?\.[cm]?[jt]sx?|__init__\.py|(?:mod|lib)\.rs)$/;
/** Segments that a path may hold and an import leave out, or the reverse. */
const SILENT = new Set(["", ".", "src", "crate", "self", "super"]);

export function parseImport(
  path: string,
  parts: { source: string; name: string | undefined; alias: string | undefined; all: boolean },
): Import {
  const { name, alias, all } = parts;
  const source = parts.source.replace(/^["'`]|["'`]$/g, "");
  const isPath = source !== parts.source;
  const dots = /^\.*/.exec(source)?.[0].length ?? 0;
  const named = findParsedLanguage(path)?.folderIsPackage ? source : fileNamedBy(source);
  const written = isPath
    ? named
    : "../".repeat(Math.max(dots - 1, 0)) + source.slice(dots).replace(/\.|::/g, "/");
  const module = splitSegments(dots > 0 ? posix.join(posix.dirname(path), written) : written);
  const last = written.split("/").findLast((segment) => !/^v\d+$/.test(segment));
  return {
    modules: name && !isPath ? [[...module, ...splitSegments(name)], module] : [module],
    relative: dots > 0,
    name,
    binding: all ? undefined : (alias ?? name ?? last),
  };
}

function fileNamedBy(source: string): string {
  return (findParsedLanguage(source) ? withoutExtension(source) : source).replace(/\/index$/, "");
}

const knownModules = new LRUCache<string, string[][]>({
  max: 50_000,
  memoMethod: (path) => readModules(path),
});

/** The segments by which other files import this one, and its folder if that is a package. */
export function getModules(path: string): string[][] {
  return knownModules.memo(path);
}

/** The same, for a pass over more paths than are worth remembering. */
export function readModules(path: string): string[][] {
  const file = splitSegments(standsForFolder(path) ? posix.dirname(path) : withoutExtension(path));
  return findParsedLanguage(path)?.folderIsPackage
    ? [file, splitSegments(posix.dirname(path))]
    : [file];
}

export function standsForFolder(path: string): boolean {
  return FOLDER_FILE.test(path);
}

function withoutExtension(path: string): string {
  return path.replace(/(?:\.d)?\.\w+$/, "");
}

function splitSegments(path: string): string[] {
  return path
    .split("/")
    .map((segment) => segment.replace(/^[@~#$]/, "").replaceAll("-", "_"))
    .filter((segment) => !SILENT.has(segment));
}

export const Reach = { none: 0, throughFolder: 1, direct: 2 } as const;

/** Whether the import names the file, or a folder above it, whose index may pass its names on. */
export function measureReach({ modules, relative }: Import, path: string): number {
  const own = getModules(path);
  const isPackage = own.length > 1;
  const names = (module: string[], target: string[]): boolean => {
    if (module.at(-1) !== target.at(-1) || (relative && module.length !== target.length))
      return false;
    const shared = Math.min(module.length, target.length);
    // Where folders are packages, an import of one word is from the standard library.
    if (isPackage && module.length === 1 && target.length > 1) return false;
    return module.slice(-shared).join("/") === target.slice(-shared).join("/");
  };
  if (modules.some((module) => own.some((target) => names(module, target)))) return Reach.direct;
  const [[file = []], folder = []] = [[own[0]], modules.at(-1)];
  const isAbove = relative
    ? folder.every((segment, at) => file[at] === segment)
    : folder.length === 0 || file.includes(folder.at(-1) ?? "");
  return isAbove && !isPackage ? Reach.throughFolder : Reach.none;
}
