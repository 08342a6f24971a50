import { posix } from "node:path";
import type { SearchResult, Workspace } from "@revtrace/core";
import { type ForgeClient, readBlob, readContents, type Trees } from "@revtrace/forge";
import { textOf } from "@revtrace/workspace";
import { isSearched, matchesIn } from "../review/rebuilt-workspace.ts";
import type { ForgeSource } from "./source.ts";

const SYMLINK_MODE = "120000";
const isRegular = (entry: { mode: string } | undefined): boolean =>
  entry?.mode.startsWith("100") ?? false;

/** The repository through GitHub's API, at a request for each file. Search sees only `changed`. */
export function apiWorkspace(
  client: ForgeClient,
  source: ForgeSource,
  trees: Trees,
  changed: readonly string[],
): Workspace {
  const texts = new Map<string, Promise<string | null>>();

  async function readFile(name: string, side: "base" | "head"): Promise<string | null> {
    const path = posix.normalize(name);
    const entry = trees[side]?.get(path);
    if (trees[side] && !isRegular(entry)) return null;
    const key = `${entry?.sha ?? side}:${path}`;
    const text =
      texts.get(key) ??
      readContents(client, source, source.revisions[side], path).then((bytes) => {
        // Taking it for absent would drop a config or a guideline without a word.
        if (!bytes && entry) throw new Error(`GitHub lists ${path}, but did not send it.`);
        return bytes && textOf(path, bytes);
      });
    texts.set(key, text);
    return text;
  }

  return {
    readFile,
    async readBaseLink(path) {
      const entry = trees.base?.get(posix.normalize(path));
      if (entry?.mode !== SYMLINK_MODE) return null;
      return (await readBlob(client, source, entry.sha))?.toString() ?? null;
    },
    async listFiles() {
      const listed = trees.head && [...trees.head].filter(([, entry]) => isRegular(entry));
      return (listed?.map(([path]) => path) ?? [...changed]).sort();
    },
    // Only git can match `.gitattributes`, so no file is spared a review.
    exemptions: async () => new Map(),
    async search(query): Promise<SearchResult> {
      const paths = changed.filter((path) => isSearched(path, query)).sort();
      const found = await Promise.all(
        paths.map(async (path) => matchesIn(path, (await readFile(path, "head")) ?? "", query)),
      );
      const matches = found.flat();
      return {
        matches: matches.slice(0, query.limit),
        truncated: matches.length > query.limit,
        caveat: "Only the changed files could be searched.",
      };
    },
  };
}
