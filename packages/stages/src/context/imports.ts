import { posix } from "node:path";

const QUOTED_IMPORT = /\b(?:from|import|require|include)\b ?\(?["']([^"'\n]{1,200})["']/g;
/** A line of Go's import block. */
const LISTED_IMPORT = /^\t(?:[\w.]+ )?"([\w./-]{1,200})"$/gm;
const DOTTED_IMPORT =
  /^[ \t]{0,40}(?:pub )?(?:from ([\w.]+) import \(?([\w, ]*)|(?:import(?: static)?|use|mod) ([\w.:]+))/gm;
const SOURCE_EXTENSION = /\.[a-z]{1,6}$/;
const FOLDER_MODULE = /\/(?:index|__init__|mod)$/;

function moduleOf(path: string): string {
  return `/${path}`.replace(SOURCE_EXTENSION, "").replace(FOLDER_MODULE, "");
}

/** Every ending of a path that starts at a slash, longest first. */
function endingsOf(path: string): string[] {
  const segments = path.split("/").filter(Boolean);
  return segments.map((_, at) => `/${segments.slice(at).join("/")}`);
}

/** Says which of the given files a file's text imports, by their names alone. */
export function importResolver(paths: readonly string[]): (path: string, text: string) => string[] {
  const byModule = Map.groupBy(paths, moduleOf);
  const byEnding = Map.groupBy(
    paths.flatMap((path) => endingsOf(moduleOf(path)).map((ending) => ({ ending, path }))),
    ({ ending }) => ending,
  );
  const goSources = paths.filter((path) => path.endsWith(".go") && !path.endsWith("_test.go"));
  const byPackage = Map.groupBy(goSources, (path) => `/${posix.dirname(path)}`);

  const exactly = (module: string): string[] =>
    byModule.get(module) ?? byModule.get(moduleOf(module.slice(1))) ?? [];
  /** A name that several changed files end in, such as `utils`, points at none of them. */
  const endingIn = (module: string): string[] => {
    const found = byEnding.get(module) ?? [];
    return found.length === 1 ? found.map(({ path }) => path) : exactly(module);
  };

  return (path, text) => {
    const folder = `/${posix.dirname(path)}`;
    const specifiers = (pattern: RegExp): string[] =>
      [...text.matchAll(pattern)].map((m) => m[1] ?? "");
    if (path.endsWith(".go")) {
      return [...specifiers(QUOTED_IMPORT), ...specifiers(LISTED_IMPORT)].flatMap(
        (name) =>
          endingsOf(name)
            .map((ending) => byPackage.get(ending))
            .find(Boolean) ?? [],
      );
    }
    const quoted = specifiers(QUOTED_IMPORT).flatMap((name) =>
      name.startsWith(".")
        ? exactly(posix.join(folder, name).replace(/\/$/, ""))
        : endingIn(moduleOf(name.replace(/^[@~#]\//, ""))),
    );
    const dotted = dottedNames(text).flatMap((name) => {
      const depth = /^\.*/.exec(name)?.[0].length ?? 0;
      const segments = name
        .split(/\.|::/)
        .filter((s) => !["", "crate", "self", "super"].includes(s));
      // The last segment may be a thing inside the module.
      const modules = [segments, segments.slice(0, -1)].map((some) => some.join("/"));
      return modules.flatMap((module) =>
        depth > 0
          ? exactly(posix.join(folder, "../".repeat(depth - 1), module))
          : endingIn(`/${module}`),
      );
    });
    return [...quoted, ...dotted];
  };
}

function dottedNames(text: string): string[] {
  return [...text.matchAll(DOTTED_IMPORT)].flatMap(([, from, members = "", whole = ""]) => {
    if (from === undefined) return whole;
    const names = members.split(",").map((member) => member.trim().split(" ")[0]);
    return names.map((name) => (from.endsWith(".") ? `${from}${name}` : `${from}.${name}`));
  });
}
