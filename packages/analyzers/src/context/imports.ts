import { posix } from "node:path";
import {
  findLanguage,
  findModule,
  listModules,
  locateImport,
  type Module,
  namesModule,
  spellImport,
  type WrittenImport,
} from "@revtrace/core/internal";
import { LRUCache } from "lru-cache";

export interface Import {
  /** Where it may point, the more exact first. */
  modules: string[][];
  relative: boolean;
  /** What it takes from the module; undefined for the module itself. */
  name: string | undefined;
  /** What the importing file calls it; undefined when it takes every name. */
  binding: string | undefined;
}

/** What each file imports where names are global: any file's names, none of them surely. */
export const EVERY_NAME: Import = {
  modules: [],
  relative: false,
  name: undefined,
  binding: undefined,
};

export function parseImport(
  path: string,
  written: WrittenImport & { alias: string | undefined; all: boolean },
): Import {
  const { name, alias, all } = written;
  const segments = spellImport(written).at(-1)?.path.split("/");
  const last = segments?.findLast((segment) => !/^v\d+$/.test(segment));
  const binding = all ? undefined : (alias ?? name ?? last);
  const modules = locateImport(path, written);
  return {
    modules: modules.map((it) => it.segments),
    relative: !!modules[0]?.relative,
    name,
    binding,
  };
}

const knownModules = new LRUCache<string, Module[]>({
  max: 50_000,
  memoMethod: (path) => listModules(path),
});

export function getModules(path: string): string[][] {
  const own = knownModules.memo(path).map(({ segments }) => segments);
  return own.length === 1 && findLanguage(path)?.folderIsPackage ? [...own, ...own] : own;
}

export const readModules = getModules;

export function standsForFolder(path: string): boolean {
  return findModule(path) === posix.dirname(path);
}

export const Reach = { none: 0, throughFolder: 1, direct: 2 } as const;

/** Whether the import names the file, or a folder above it, whose index may pass its names on. */
export function measureReach(imported: Import, path: string): number {
  const modules = imported.modules.map((segments) => ({ segments, relative: imported.relative }));
  const own = knownModules.memo(path);
  if (modules.some((it) => own.some((module) => namesModule(it, module)))) return Reach.direct;
  const folder = modules.at(-1);
  if (!folder) return Reach.throughFolder;
  if (findLanguage(path)?.folderIsPackage) return Reach.none;
  const [file, { segments, relative }] = [own[0]?.segments ?? [], folder];
  const isAbove = relative
    ? segments.every((segment, at) => file[at] === segment)
    : segments.length === 0 || file.includes(segments.at(-1) ?? "");
  return isAbove ? Reach.throughFolder : Reach.none;
}
