import { posix } from "node:path";
import {
  findLanguage,
  findModule,
  type ImportedModule,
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
  modules: ImportedModule[];
  /** What it takes from the module; undefined for the module itself. */
  name: string | undefined;
  /** What the importing file calls it; undefined when it takes every name. */
  binding: string | undefined;
}

/** What each file imports where names are global: any file's names, none of them surely. */
export const EVERY_NAME: Import = { modules: [], name: undefined, binding: undefined };

export function parseImport(
  path: string,
  written: WrittenImport & { alias: string | undefined; all: boolean },
): Import {
  const { name, alias, all } = written;
  const segments = spellImport(written).at(-1)?.path.split("/");
  const last = segments?.findLast((segment) => !/^v\d+$/.test(segment));
  const binding = all ? undefined : (alias ?? name ?? last);
  return { modules: locateImport(path, written), name, binding };
}

const knownModules = new LRUCache<string, Module[]>({
  max: 50_000,
  memoMethod: (path) => listModules(path),
});

/** Whether a file's module, or the class that Java makes of a Kotlin file, has this name. */
export function isModuleNamed(path: string, name: string): boolean {
  const [own] = knownModules.memo(path);
  return name === own?.segments.at(-1) || name === `${posix.basename(path, ".kt")}Kt`;
}

export function standsForFolder(path: string): boolean {
  return findModule(path) === posix.dirname(path);
}

export const Reach = { none: 0, throughFolder: 1, direct: 2 } as const;

/** Whether the import names the file, or a folder above it, whose index may pass its names on. */
export function measureReach({ modules }: Import, path: string): number {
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
