import { posix } from "node:path";
import { type DiffLine, type FileDiff, hasGeneratedMarker, type Workspace } from "@revtrace/core";
import { isLfsPointer } from "@revtrace/core/internal";
import { createMatcher, searchedAmong } from "./search-in-memory.ts";

/**
 * The revision under review as it was, for a working tree that has since moved: the base with the
 * stored change applied. `base` has the base revision on both of its sides.
 */
export function rebuiltWorkspace(base: Workspace, files: readonly FileDiff[]): Workspace {
  const gone = files.flatMap(({ change, path, previousPath }) =>
    change === "deleted" ? path : change === "renamed" ? (previousPath ?? []) : [],
  );
  const present = new Map(files.filter((f) => f.change !== "deleted").map((f) => [f.path, f]));
  const touched = new Set([...gone, ...present.keys()]);

  async function readHead(path: string): Promise<string | null> {
    const file = present.get(path);
    if (!file) return touched.has(path) ? null : base.readFile(path, "base");
    if (file.binary || file.newMode?.startsWith("100") === false) return null;
    const before = await base.readFile(file.previousPath ?? path, "base");
    // A file that could not be read, such as an encrypted one, was only moved.
    if (before === null && file.change !== "added" && file.hunks.length === 0) return null;
    const text = applied(file, file.change === "added" ? "" : (before ?? ""));
    return isLfsPointer(text.trimEnd().split("\n", 10)) ? null : text;
  }

  async function losesMarker(path: string): Promise<boolean> {
    const [before, after] = await Promise.all([base.readFile(path, "base"), readHead(path)]);
    return after !== null && hasGeneratedMarker(before ?? "") && !hasGeneratedMarker(after);
  }

  return {
    async exemptions(paths) {
      const found = await base.exemptions(paths);
      for (const [path, exemption] of found) {
        if (exemption === "generated" && (await losesMarker(path))) found.delete(path);
      }
      return found;
    },
    describeFile: async (path, revision) =>
      revision === "head" && touched.has(path) && (await readHead(path)) !== null
        ? undefined
        : base.describeFile?.(path, "base"),
    listFiles: async () =>
      [...(await base.listFiles()).filter((path) => !touched.has(path)), ...present.keys()].sort(),
    readFile: (path, revision) =>
      revision === "base" ? base.readFile(path, revision) : readHead(posix.normalize(path)),
    listBaseFolders: async (name) => (await base.listBaseFolders?.(name)) ?? [],
    readDependency: async (path) => (await base.readDependency?.(path)) ?? null,
    listDependency: async (name) => (await base.listDependency?.(name)) ?? [],
    async identifySearchable(paths) {
      const ids = await base.identifySearchable?.(paths);
      const searched = paths.filter((path) => !ids || ids.has(path) || present.has(path));
      return new Map(
        searched.map((path) => [path, (!touched.has(path) && ids?.get(path)) || null]),
      );
    },
    async search(query) {
      const inBase = await base.search(query);
      const common = new Set(inBase.commonTexts);
      const texts = query.texts.filter((text) => !common.has(text));
      const matchesIn = createMatcher({ ...query, texts });
      const found = await Promise.all(
        searchedAmong([...present.keys()], query).map(async (path) =>
          matchesIn(path, (await readHead(path)) ?? ""),
        ),
      );
      const matches = [...inBase.matches.filter(({ path }) => !touched.has(path)), ...found.flat()];
      matches.sort((a, b) => Number(a.path > b.path) - Number(a.path < b.path));
      const truncated = inBase.truncated || matches.length > query.limit;
      return { ...inBase, matches: matches.slice(0, query.limit), truncated };
    },
  };
}

function applied({ hunks }: FileDiff, before: string): string {
  const old = before.split(/(?<=\n)/);
  const pieces: string[][] = [];
  let next = 0;
  for (const { oldStart, lines } of hunks) {
    pieces.push(old.slice(next, oldStart - 1), lines.filter(isKept).map(withEnding));
    next = oldStart - 1 + lines.filter(({ kind }) => kind !== "added").length;
  }
  return [...pieces, old.slice(next)].flat().join("");
}

function isKept({ kind }: DiffLine): boolean {
  return kind !== "deleted";
}

function withEnding({ text, ending }: DiffLine): string {
  return text + { lf: "\n", crlf: "\r\n", none: "" }[ending ?? "lf"];
}
