import { type ContextSource, type FileContext, type FileDiff, readInBatches } from "@revtrace/core";
import { cached } from "./cached.ts";
import { type FileChange, readFileChange } from "./change.ts";
import { Codebase } from "./codebase.ts";
import { findDefinitions } from "./definitions.ts";
import { findSoughtName } from "./links.ts";
import { searchMentions } from "./mentions.ts";
import { listOffers, shownLines } from "./offers.ts";
import { listBaseUses } from "./overrides.ts";
import { select } from "./selection.ts";

const CHARACTERS_PER_LINE = 40;

export function contextSource(grammarFolder: string | undefined): ContextSource {
  return {
    async contextOf(files, workspace, { tokensFor, countTokens }) {
      const codebase = await Codebase.of(workspace, grammarFolder);
      const changeIn = cached(async (file: FileDiff) => {
        const text = (await codebase.text(file.path)) ?? "";
        return {
          value: await readFileChange(file, codebase),
          size: 2 * text.length + CHARACTERS_PER_LINE * file.deletions,
        };
      });
      const finder = await searchMentions(await namesToFind(files, changeIn), codebase);
      const contexts: FileContext[] = [];
      for (const file of files) {
        const { path } = file;
        const offers = await listOffers(file, await changeIn(file), finder);
        const shown = { path, lines: shownLines(file) };
        const budget = { tokens: tokensFor(file), countTokens };
        contexts.push({
          path,
          snippets: await select(offers, shown, budget, codebase.maskedLines),
        });
      }
      return contexts;
    },

    definitionsOf: async (name, workspace) =>
      findDefinitions(name, await Codebase.of(workspace, grammarFolder)),
  };
}

/** By family of languages. Only the names are kept, since the outlines may not all fit the cache. */
async function namesToFind(
  files: readonly FileDiff[],
  changeIn: (file: FileDiff) => Promise<FileChange>,
): Promise<Map<string, Set<string>>> {
  const names = new Map<string, Set<string>>();
  const add = (family: string, name: string): void => {
    names.set(family, (names.get(family) ?? new Set<string>()).add(name));
  };
  for await (const [, { uses, definitions, methods }] of readInBatches(files, changeIn)) {
    for (const { use, from } of uses) {
      const name = findSoughtName(use, from);
      if (name !== undefined) add(from.language.family, name);
    }
    for (const { definition, from } of definitions) add(from.language.family, definition.name);
    for (const { definition, from } of methods) {
      const bases = listBaseUses(definition, from).map((use) => findSoughtName(use, from));
      for (const name of [definition.name, definition.owner, ...bases]) {
        if (name) add(from.language.family, name);
      }
    }
  }
  return names;
}
