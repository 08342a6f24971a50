import { posix } from "node:path";
import { vendorFolderOf, type Workspace } from "@revtrace/core";
import {
  findInstallFolder,
  isTestPath,
  listModules,
  locateImport,
  ModuleIndex,
  scanTypes,
} from "@revtrace/core/internal";
import { maskSecrets } from "@revtrace/secrets";
import { findParsedLanguage } from "../grammars.ts";
import { cached } from "./cached.ts";
import type { Import } from "./imports.ts";
import { type Outline, parseOutline } from "./outline.ts";
import type { ParseStore } from "./parse-store.ts";

/** Nothing is shown of a larger file: it would all have to be masked. */
const MOST_CHARACTERS = 1_000_000;
const MOST_FILES_IN_A_MODULE = 200;
const MOST_NEIGHBOURS = 500;
const BUILT_FILE = /[.-](?:min|bundle)\.\w+$/;

/** The revision under review, with each file read, parsed and masked only when it is needed. */
export class Codebase {
  readonly workspace: Workspace;
  /** The files that may be searched, by family of languages. */
  readonly sources: ReadonlyMap<string | undefined, string[]>;
  readonly store: ParseStore;
  readonly #grammarFolder: string | undefined;
  readonly #importedFiles = new WeakMap<Import, string[]>();
  readonly #indexes = new Map<string, ModuleIndex>();

  private constructor(
    workspace: Workspace,
    paths: string[],
    grammarFolder: string | undefined,
    store: ParseStore,
  ) {
    this.workspace = workspace;
    this.store = store;
    this.#grammarFolder = grammarFolder;
    this.sources = Map.groupBy(paths, (path) => findParsedLanguage(path)?.family);
  }

  static async of(
    workspace: Workspace,
    grammarFolder: string | undefined,
    store: ParseStore,
  ): Promise<Codebase> {
    const paths = (await workspace.listFiles()).filter(
      (path) => findParsedLanguage(path) && !findInstallFolder(path) && !BUILT_FILE.test(path),
    );
    return new Codebase(workspace, await dropVendored(paths, workspace), grammarFolder, store);
  }

  readonly text = cached(async (path: string) => {
    const text = await this.workspace.readFile(path, "head");
    const value = text === null || text.length > MOST_CHARACTERS ? undefined : text;
    return { value, size: value?.length ?? 0 };
  });

  readonly outline = this.derived((text, path) => this.parse(path, text));

  /** Masked as a whole, since a few lines alone may not show that they are part of a key. */
  readonly maskedLines = this.derived((text, path) =>
    maskSecrets(text, { path })
      .replace(/^\uFEFF|\r?\n$/g, "")
      .split(/\r?\n/),
  );

  parse(path: string, text: string): Promise<Outline | undefined> {
    return parseOutline(path, text, this.#grammarFolder, this.store);
  }

  /** Remembers something about each file; undefined where there is no text. */
  derived<T>(
    compute: (text: string, path: string) => T | Promise<T>,
  ): (path: string) => Promise<T | undefined> {
    return cached(async (path: string) => {
      const text = await this.text(path);
      const value = text === undefined ? undefined : await compute(text, path);
      return { value, size: text?.length ?? 0 };
    });
  }

  /** The files that an import of `from` names. */
  resolveImport(imported: Import, from: Outline): string[] {
    const files = this.#importedFiles.get(imported) ?? this.#resolve(imported, from);
    this.#importedFiles.set(imported, files);
    return files;
  }

  #resolve(imported: Import, from: Outline): string[] {
    for (const module of imported.modules) {
      const files = this.#indexFor(from)
        .find(module)
        .flatMap(({ paths }) => paths);
      if (files.length > 0) return nearestFirst(from.path, files).slice(0, MOST_FILES_IN_A_MODULE);
    }
    return [];
  }

  /** The files of a file's own package, those that it imports, and those of the types that it uses. */
  listNeighbours(file: Outline): string[] {
    const siblings = listModules(file.path)
      .filter(({ isPackage }) => isPackage)
      .flatMap(({ segments }) => this.#indexFor(file).find({ segments, relative: true }))
      .flatMap(({ paths }) => paths)
      .slice(0, MOST_FILES_IN_A_MODULE);
    const imported = file.imports.flatMap((it) => this.resolveImport(it, file));
    const used = scanTypes(file.path, file.lines.join("\n"))
      .flatMap((type) => locateImport(file.path, type))
      .flatMap((module) => this.#indexFor(file).find(module))
      .flatMap(({ paths }) => paths);
    return [...new Set([...used, ...siblings, ...imported])].slice(0, MOST_NEIGHBOURS);
  }

  #indexFor({ language: { family } }: Outline): ModuleIndex {
    const index = this.#indexes.get(family) ?? new ModuleIndex(this.sources.get(family) ?? []);
    this.#indexes.set(family, index);
    return index;
  }
}

/** A folder named `vendor` may be the team's own. One file answers for its folder, to save reads. */
async function dropVendored(paths: string[], workspace: Workspace): Promise<string[]> {
  const samples = new Map(paths.filter(vendorFolderOf).map((path) => [posix.dirname(path), path]));
  if (samples.size === 0) return paths;
  const exemptions = await workspace.exemptions([...samples.values()]);
  return paths.filter(
    (path) => exemptions.get(samples.get(posix.dirname(path)) ?? "") !== "vendored",
  );
}

const EXAMPLE_FILE = /(?:^|\/)(?:examples?|samples?)\//;

/** Product code before tests and examples, then by the folders shared with `from`, then by name. */
export function nearestFirst(from: string, paths: Iterable<string>): string[] {
  const folders = from.split("/").slice(0, -1);
  return Array.from(paths, (path) => {
    const segments = path.split("/");
    const shared = folders.findIndex((folder, at) => segments[at] !== folder);
    const distance = (shared < 0 ? 0 : folders.length - shared) * 100 + segments.length;
    return { path, distance, isTest: Number(isTestPath(path) || EXAMPLE_FILE.test(path)) };
  })
    .sort((a, b) => a.isTest - b.isTest || a.distance - b.distance || (a.path < b.path ? -1 : 1))
    .map(({ path }) => path);
}
