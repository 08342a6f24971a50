import { posix } from "node:path";
import { FOLDER_MODULE, listEndings, RUST_ROOTS } from "../change/moves/names.ts";

const QUOTED_IMPORT =
  /\b(?:from|import|require|require_relative|include)\b ?\(?["']([^"'\n]{1,200})["']/g;
/** A line of Go's import block. */
const LISTED_IMPORT = /^\t(?:[\w.]+ )?"([\w./-]{1,200})"$/gm;
/**
 * Each gives what the names in a list start with, and the list. The keyword comes before the look
 * back to the line's start, which lets the search skip through the text.
 */
const DOTTED_IMPORTS = [
  /from (?<=^[ \t]{0,40}from )([\w.]+) import (\([^()]{0,2000}|[\w, *]+)/gm,
  /import (?<=^[ \t]{0,40}import )(?:static )?()([\w., ]+)/gm,
  /(?:use|mod) (?<=^[ \t]{0,40}(?:pub(?:\(\w+\))? )?(?:use|mod) )([\w:]+)(\{[^;]{0,2000}|)/gm,
];
/** The first word of each item, which leaves its alias and its comment out. */
const LISTED_NAME = /(?:^|[,({\n])[ \t]{0,40}([\w.:]+)/g;
/** A name that more changed files than this end in, such as `utils`, means the nearest one. */
const MOST_NAMESAKES = 3;
const SOURCE_EXTENSION = /\.[a-z]{1,6}$/;

function toModulePath(path: string): string {
  return `/${path}`.replace(SOURCE_EXTENSION, "").replace(FOLDER_MODULE, "");
}

/** The Go packages among the paths, each under its folder with a slash at the end. */
export function groupGoPackages(paths: readonly string[]): Map<string, string[]> {
  const sources = paths.filter((path) => path.endsWith(".go") && !path.endsWith("_test.go"));
  return Map.groupBy(sources, (path) => `${posix.dirname(path)}/`);
}

/** Says which of the given files, or of their packages, a file's text imports, by name alone. */
export function createImportResolver(
  paths: readonly string[],
): (path: string, text: string) => string[] {
  const byModule = Map.groupBy(paths, toModulePath);
  const byEnding = Map.groupBy(
    paths.flatMap((path) =>
      listEndings(toModulePath(path).slice(1)).map((ending) => ({ ending: `/${ending}`, path })),
    ),
    ({ ending }) => ending,
  );
  const packages = groupGoPackages(paths);

  const exactly = (module: string): string[] =>
    byModule.get(module) ?? byModule.get(toModulePath(module.slice(1))) ?? [];
  const nearest = (module: string, folder: string): string[] => {
    const found = exactly(posix.join(folder, module));
    return found.length > 0 || folder === "/" ? found : nearest(module, posix.dirname(folder));
  };
  const endingIn = (module: string, folder: string): string[] => {
    const found = byEnding.get(module) ?? [];
    return found.length > MOST_NAMESAKES ? nearest(module, folder) : found.map(({ path }) => path);
  };

  return (path, text) => {
    const folder = `/${posix.dirname(path)}`;
    const specifiers = (pattern: RegExp): string[] =>
      [...text.matchAll(pattern)].map((m) => m[1] ?? "");
    if (path.endsWith(".go")) {
      return [...specifiers(QUOTED_IMPORT), ...specifiers(LISTED_IMPORT)].flatMap(
        (name) =>
          listEndings(name)
            .map((ending) => `${ending}/`)
            .find((each) => packages.has(each)) ?? [],
      );
    }
    const quoted = specifiers(QUOTED_IMPORT).flatMap((name) =>
      name.startsWith(".")
        ? exactly(posix.join(folder, name).replace(/\/$/, ""))
        : endingIn(toModulePath(name.replace(/^[@~#]\//, "")), folder),
    );
    const dotted = dottedNames(text).flatMap((name) => {
      const depth = /^\.*/.exec(name)?.[0].length ?? 0;
      const segments = name.split(/\.|::/).filter((s) => s !== "" && !RUST_ROOTS.includes(s));
      // The last segment may be a thing inside the module.
      const modules = [segments, segments.slice(0, -1)].map((some) => some.join("/"));
      return modules.flatMap((module) =>
        depth > 0
          ? exactly(posix.join(folder, "../".repeat(depth - 1), module))
          : endingIn(`/${module}`, folder),
      );
    });
    return [...quoted, ...dotted];
  };
}

function dottedNames(text: string): string[] {
  const imports = DOTTED_IMPORTS.flatMap((pattern) => [...text.matchAll(pattern)]);
  return imports.flatMap(([, stem = "", list = ""]) => {
    const names = [...list.matchAll(LISTED_NAME)].map(([, name]) => name);
    const start = stem === "" || stem.endsWith(".") ? stem : `${stem}.`;
    return names.length === 0 ? stem : names.map((name) => `${start}${name}`);
  });
}
