import { isProse } from "../../change/trivial.ts";
import { maskSnippet } from "../../shared/masks.ts";
import { findVisibleHits, MOST_FETCHED, toPassages } from "./hits.ts";
import { looksLikeDefinition } from "./looks-like-definition.ts";
import {
  finishSnippets,
  joinNotes,
  type LookupResult,
  type LookupSources,
  maskedLines,
} from "./sources.ts";

export const MOST_DEFINITIONS = 4;
const LINES_OF_BODY = 20;
const NOT_FOUND = "No definition was found in the repository, though one may exist. Try search.";
const NOT_PARSED = "These lines look like definitions, and may go on.";

export async function findDefinition(
  written: string,
  { workspace, context, masker }: LookupSources,
): Promise<LookupResult> {
  const parsed = (await context?.definitionsOf(written, workspace)) ?? [];
  if (parsed.length > 0) {
    return { snippets: await masker.maskDeep(parsed.map(maskSnippet)), note: "" };
  }

  const name = /[\p{L}\p{N}_$-]+(?=[?!]?$)/u.exec(written.replace(/\(.*/s, "").trim())?.[0];
  if (!name) return { snippets: [], note: NOT_FOUND };
  const query = { texts: [name], wholeWords: true, limit: MOST_FETCHED };
  const { matches, caveat } = await workspace.search(query);
  const hits = await findVisibleHits(
    matches.filter(({ path, text }) => !isProse(path) && looksLikeDefinition(text, name)),
    { text: name, most: MOST_DEFINITIONS },
    (path) => maskedLines(path, workspace, masker),
    masker,
  );
  const passages = toPassages(hits.map((hit) => ({ ...hit, before: 0, after: LINES_OF_BODY })));
  return {
    snippets: await finishSnippets(passages, masker),
    note: joinNotes(hits.length > 0 ? NOT_PARSED : NOT_FOUND, caveat),
  };
}
