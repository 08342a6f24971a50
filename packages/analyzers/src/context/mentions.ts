import { cached } from "./cached.ts";
import type { Codebase } from "./codebase.ts";
import type { Outline } from "./outline.ts";
import { type Mentions, WordIndex } from "./word-index.ts";

/** A name in more files is looked for only in a file's neighbours. */
const COMMON_ABOVE_FILES = 100;
/** What a mention counts for in the cache, in characters of source. */
const MENTION_SIZE = 10;

export interface Finder {
  codebase: Codebase;
  findMentions(name: string, from: Outline): Promise<Mentions>;
}

/** The words of a family of languages are read when one of its names is first looked for. */
export function createFinder(codebase: Codebase): Finder {
  const { sources, workspace, store } = codebase;
  const lookupIn = cached(async (family: string) => {
    const index = await WordIndex.of(sources.get(family) ?? [], workspace, store);
    const value = cached(async (name: string) => {
      const mentions = index.find(name);
      return { value: mentions, size: mentions.size * MENTION_SIZE };
    });
    return { value, size: 0 };
  });
  const neighbours = new WeakMap<Outline, string[]>();
  return {
    codebase,
    async findMentions(name, from) {
      const mentions = await (await lookupIn(from.language.family))(name);
      if (mentions.size <= COMMON_ABOVE_FILES) return mentions;
      const paths = neighbours.get(from) ?? codebase.listNeighbours(from);
      neighbours.set(from, paths);
      return new Map(
        paths.filter((it) => mentions.has(it)).map((it) => [it, mentions.get(it) ?? 0]),
      );
    },
  };
}
