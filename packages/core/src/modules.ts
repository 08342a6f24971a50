import { posix } from "node:path";
import { findModule, isQuoted, spellImport, type WrittenImport } from "./imports.ts";
import { findLanguage, type Language, OTHER_LANGUAGE } from "./languages.ts";

/**
 * Imports are matched to files by their paths alone. No build file is read, so aliases, source
 * roots and module names all work alike: by the segments that a path and an import end with.
 */
export interface ImportedModule {
  segments: string[];
  /** The segments start at the repository's root. */
  relative: boolean;
}

/** What an import can name: a file, or the folder that is its package. */
export interface Module {
  segments: string[];
  isPackage: boolean;
}

/** Segments that a path may hold and an import leave out, or the reverse. */
const SILENT = new Set(["", ".", "src"]);

/** Where an import of the file at `from` may point, the more exact first. */
export function locateImport(from: string, written: WrittenImport): ImportedModule[] {
  const language = findLanguage(from) ?? OTHER_LANGUAGE;
  const mayNameFile = isQuoted(written) && (language.fileIsType || !language.folderIsPackage);
  return spellImport(written).map(({ path, relative }) => {
    const whole = relative ? posix.join(posix.dirname(from), path) : path;
    const module = mayNameFile ? (findModule(whole) ?? whole.replace(/\/index$/, "")) : whole;
    return { segments: splitSegments(module, language), relative };
  });
}

/** The modules that lead to a file: its own before its package. */
export function listModules(path: string): Module[] {
  const language = findLanguage(path) ?? OTHER_LANGUAGE;
  const { folderIsPackage, fileIsType } = language;
  const module = findModule(path) ?? path;
  // `Cart.Totals.cs` is a part of `Cart`.
  const own = fileIsType ? module.replace(/\.[^/]*$/, "") : module;
  const file = { segments: splitSegments(own, language), isPackage: false };
  if (!folderIsPackage) return [file];
  const folder = { segments: splitSegments(`${posix.dirname(path)}/`, language), isPackage: true };
  return fileIsType ? [file, folder] : [folder];
}

export function namesModule({ segments, relative }: ImportedModule, module: Module): boolean {
  const [written, own] = [segments.length, module.segments.length];
  // One word, such as `errors` or `System`, is a package of the standard library.
  const isExact = relative || (module.isPackage && written === 1) || written === 0 || own === 0;
  if (isExact && written !== own) return false;
  for (let back = 1; back <= Math.min(written, own); back++) {
    if (segments[written - back] !== module.segments[own - back]) return false;
  }
  return true;
}

function splitSegments(path: string, { sourceRoot, fileIsType }: Language): string[] {
  const rooted = sourceRoot ? path.replace(sourceRoot, "") : path;
  // So `Shop.Web/order_item` is `Shop::Web::OrderItem`.
  const spelled = fileIsType
    ? rooted.toLowerCase().replace(/[_-]/g, "").replaceAll(".", "/")
    : rooted.replaceAll("-", "_");
  return spelled
    .split("/")
    .map((segment) => segment.replace(/^[@~#$]/, ""))
    .filter((segment) => !SILENT.has(segment));
}

/** The files of one folder that one module leads to. */
export interface ModuleFiles extends Module {
  folder: string;
  paths: string[];
}

/** Says which of some files an import names. */
export class ModuleIndex {
  readonly #byLastSegment: Map<string | undefined, ModuleFiles[]>;
  /** Made for one last segment at a time, since few are ever asked for. */
  readonly #byEnding = new Map<string, ModuleFiles[]>();

  constructor(paths: Iterable<string>) {
    const modules = new Map<string, ModuleFiles>();
    for (const path of paths) {
      const folder = posix.dirname(path);
      for (const module of listModules(path)) {
        const key = `${folder}\0${module.isPackage}\0${module.segments.join("/")}`;
        if (!modules.get(key)?.paths.push(path))
          modules.set(key, { ...module, folder, paths: [path] });
      }
    }
    this.#byLastSegment = Map.groupBy(modules.values(), ({ segments }) => segments.at(-1));
  }

  find(imported: ImportedModule): ModuleFiles[] {
    const { segments, relative } = imported;
    this.#indexEndings(segments.at(-1));
    // A module may be the end of what is written, or the other way round.
    const [whole = "", ...shorter] = listEndings(segments.join("/"));
    return (relative ? [`/${whole}`] : [whole, ...shorter.map((it) => `/${it}`)])
      .flatMap((key) => this.#byEnding.get(key) ?? [])
      .filter((module) => namesModule(imported, module));
  }

  #indexEndings(last: string | undefined): void {
    for (const module of this.#byLastSegment.get(last) ?? []) {
      const whole = module.segments.join("/");
      for (const key of [`/${whole}`, ...listEndings(whole)]) {
        if (!this.#byEnding.get(key)?.push(module)) this.#byEnding.set(key, [module]);
      }
    }
    this.#byLastSegment.delete(last);
  }
}

/** Each ending of a path that starts at a segment, longest first. */
export function listEndings(path: string): string[] {
  const segments = path.split("/");
  return segments.map((_, at) => segments.slice(at).join("/"));
}
