import { type ContextSource, type FileContext, readInBatches } from "@revtrace/core";
import { readFileChange } from "./change.ts";
import { Codebase } from "./codebase.ts";
import { findDefinitions } from "./definitions.ts";
import { createFinder } from "./mentions.ts";
import { listOffers, shownLines } from "./offers.ts";
import { ParseStore } from "./parse-store.ts";
import { select } from "./selection.ts";

export function contextSource(
  grammarFolder: string | undefined,
  cacheFile: string | undefined,
): ContextSource {
  return {
    async contextOf(files, workspace, { tokensFor, countTokens }) {
      using store = new ParseStore(cacheFile);
      const codebase = await Codebase.of(workspace, grammarFolder, store);
      const finder = createFinder(codebase);
      const contexts: FileContext[] = [];
      for await (const [file] of readInBatches(files, ({ path }) => codebase.text(path))) {
        const { path } = file;
        const offers = await listOffers(file, await readFileChange(file, codebase), finder);
        const shown = { path, lines: shownLines(file) };
        const budget = { tokens: tokensFor(file), countTokens };
        contexts.push({
          path,
          snippets: await select(offers, shown, budget, codebase.maskedLines),
        });
      }
      return contexts;
    },

    async definitionsOf(name, workspace) {
      using store = new ParseStore(cacheFile);
      return await findDefinitions(name, await Codebase.of(workspace, grammarFolder, store));
    },
  };
}
