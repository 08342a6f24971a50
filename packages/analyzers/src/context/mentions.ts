import type { Codebase } from "./codebase.ts";
import type { Outline } from "./outline.ts";
import { wordsIn } from "./words.ts";

/** A name on more lines is looked for only in a file's neighbours. */
const COMMON_ABOVE_LINES = 300;
/** A longer line is data, and the search may have cut it in the middle of a word. */
const LONGEST_LINE = 400;

/** The files that hold a name, and how much it looks `Declared` in each. */
type Mentions = Map<string, number>;
type FindMentions = (name: string, from: Outline) => Promise<Mentions>;

export interface Finder {
  codebase: Codebase;
  /** Knows only the names that were searched for. */
  findMentions: FindMentions;
  /** Looks for any name, in the file's package and in what it imports. */
  findInNeighbours: FindMentions;
}

/**
 * One search for each family of languages. A name's result doesn't depend on the other names that
 * are searched.
 */
export async function searchMentions(
  namesByFamily: ReadonlyMap<string, ReadonlySet<string>>,
  codebase: Codebase,
): Promise<Finder> {
  const found = new Map<string, Mentions | "common">();
  const searchFamily = async ([family, names]: [string, ReadonlySet<string>]): Promise<void> => {
    const paths = codebase.sources.get(family);
    if (!paths) return;
    const { matches, commonTexts = [] } = await codebase.workspace.search({
      texts: [...names],
      wholeWords: true,
      paths,
      commonAbove: COMMON_ABOVE_LINES,
      limit: Number.POSITIVE_INFINITY,
    });
    for (const name of commonTexts) found.set(`${family}/${name}`, "common");
    for (const { path, text } of matches) {
      if (text.length > LONGEST_LINE) continue;
      for (const [name, declared] of wordsIn(text)) {
        if (!names.has(name)) continue;
        const mentions = found.get(`${family}/${name}`) ?? new Map();
        if (mentions === "common") continue;
        found.set(
          `${family}/${name}`,
          mentions.set(path, Math.max(declared, mentions.get(path) ?? 0)),
        );
      }
    }
  };
  await Promise.all(Array.from(namesByFamily, searchFamily));

  const readFileWords = codebase.derived(wordsIn);
  const neighbours = new WeakMap<Outline, Promise<[string, Map<string, number> | undefined][]>>();
  const findInNeighbours: FindMentions = async (name, from) => {
    const words =
      neighbours.get(from) ??
      Promise.all(
        codebase.listNeighbours(from).map(async (path) => [path, await readFileWords(path)]),
      );
    neighbours.set(from, words);
    return new Map(
      (await words).flatMap(([path, all]) => (all?.has(name) ? [[path, all.get(name) ?? 0]] : [])),
    );
  };
  const findMentions: FindMentions = async (name, from) => {
    const mentions = found.get(`${from.language.family}/${name}`) ?? new Map();
    return mentions === "common" ? findInNeighbours(name, from) : mentions;
  };
  return { codebase, findMentions, findInNeighbours };
}
