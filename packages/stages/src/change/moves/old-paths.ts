import { posix } from "node:path";
import type { FileDiff } from "@revtrace/core";
import { findModule, listEndings, type SlashedName } from "@revtrace/core/internal";
import { findVacatedPath } from "./moves.ts";
import { findFamily, findNames } from "./names.ts";

const PACKAGE_LINE = /^package ([\w.]+)/;

/** Paths under every name that code may use for them: as a file, a module or a folder above. */
class PathIndex<T> {
  readonly #exact = new Map<string, T>();
  readonly #byEnding = new Map<string, T>();

  add(path: string, value: T): void {
    const module = findModule(path);
    const family = findFamily(path) ?? "javascript";
    this.#set("file", path, value);
    if (module) for (const kind of [family, "module"]) this.#set(kind, module, value);
    for (const folder of listFolders(path)) this.#set("folder", folder, value);
  }

  #set(kind: string, name: string, value: T): void {
    if (this.#exact.has(`${kind}:${name}`)) return;
    this.#exact.set(`${kind}:${name}`, value);
    for (const ending of listEndings(name)) this.#byEnding.set(`${kind}:${ending}`, value);
  }

  get(kind: string, name: string, match: "exact" | "ending"): T | undefined {
    return (match === "exact" ? this.#exact : this.#byEnding).get(`${kind}:${name}`);
  }
}

/** Tells, by names alone, which lines rely on a path that the change leaves empty. */
export class OldPaths {
  readonly #vacated = new PathIndex<FileDiff>();
  readonly #present = new PathIndex<string>();
  readonly #files: readonly FileDiff[];

  constructor(files: readonly FileDiff[], headPaths: readonly string[]) {
    this.#files = files;
    for (const file of files) this.#vacated.add(findVacatedPath(file) ?? "", file);
    for (const path of headPaths) this.#present.add(path, path);
  }

  /** A line that names an old path holds one of these words. */
  listSearchWords(): string[] {
    const names = this.#files.flatMap((file) => {
      const path = findVacatedPath(file) ?? "";
      const emptied = listFolders(path).filter((it) => !this.#present.get("folder", it, "exact"));
      return [findModule(path) || path, ...emptied].map((name) => posix.basename(name));
    });
    return [...new Set(names.map(pickSearchWord))];
  }

  /** The moved or deleted file that this line of the file at `path` still names. */
  findNamed(line: string, path: string): FileDiff | undefined {
    for (const name of findNames(line, path)) {
      const file = this.#resolve(name, path);
      if (file) return file;
    }
    return undefined;
  }

  /** Whether a line of a file that changes folder means something else there. */
  dependsOnFolder(line: string, { path, previousPath }: FileDiff): boolean {
    const [from, to] = [posix.dirname(previousPath ?? path), posix.dirname(path)];
    const declared = PACKAGE_LINE.exec(line)?.[1]?.replaceAll(".", "/");
    if (declared) return `/${from}`.endsWith(`/${declared}`) && !`/${to}`.endsWith(`/${declared}`);
    return findNames(line, path).some((name) => {
      if (!name.relative && !(findFamily(path) && /\.\w+$/.test(name.path))) return false;
      const kinds = listKinds(path);
      const find = <T>(index: PathIndex<T>, folder: string): T | undefined =>
        listSpellings(joinPath(folder, name.path))
          .flatMap((spelling) => kinds.flatMap((kind) => index.get(kind, spelling, "exact") ?? []))
          .at(0);
      return !find(this.#present, to) && !!(find(this.#vacated, from) ?? find(this.#present, from));
    });
  }

  /** Tries the name from the file's folder, from the root, and then under any alias or prefix. */
  #resolve({ path: name, relative }: SlashedName, from: string): FileDiff | undefined {
    const fromRoot = joinPath(".", name);
    const isSource = findFamily(from) !== undefined;
    const isLoneWord = !/[./]/.test(name);
    const tries: [string, "exact" | "ending"][] = [[joinPath(posix.dirname(from), name), "exact"]];
    if (!relative || !isSource || name.startsWith("./")) tries.push([fromRoot, "exact"]);
    if (!relative && (isSource || !isLoneWord)) {
      const [whole = "", ...endings] = listEndings(fromRoot);
      tries.push([whole, "ending"]);
      for (const ending of endings) tries.push([ending, "exact"]);
    }
    // In a config, `util` alone is more likely a word than a module.
    const kinds = isSource || !isLoneWord ? listKinds(from) : ["file", "folder"];
    for (const [path, match] of tries) {
      for (const spelling of listSpellings(path)) {
        for (const kind of kinds) {
          const isPresent = this.#present.get(kind, spelling, match) !== undefined;
          // A folder may only share its name with the module that was meant.
          if (isPresent && kind !== "folder") return undefined;
          const file = isPresent ? undefined : this.#vacated.get(kind, spelling, match);
          if (file) return file;
        }
      }
    }
    return undefined;
  }
}

/** What a name in this file may stand for, the likeliest first. */
function listKinds(path: string): string[] {
  return ["file", findFamily(path) ?? "module", "folder"];
}

/** TypeScript imports `a.ts` as `a.js`. */
function listSpellings(path: string): string[] {
  const typed = path.replace(/\.([cm]?)js$/, ".$1ts");
  return typed === path ? [path] : [path, typed, `${typed}x`];
}

function joinPath(folder: string, name: string): string {
  return posix.join(folder, name).replace(/\/$/, "");
}

function listFolders(path: string): string[] {
  const segments = path.split("/");
  return segments.slice(1).map((_, at) => segments.slice(0, at + 1).join("/"));
}

/** A search for any number of whole words takes one pass, and any other text a pass of its own. */
function pickSearchWord(name: string): string {
  const words = name.replace(/(?<=.)\.\w+$/, "").match(/\w+/g) ?? [name];
  return words.reduce((longest, word) => (word.length > longest.length ? word : longest));
}
