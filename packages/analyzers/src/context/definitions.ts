import type { Snippet } from "@revtrace/core";
import { isTestPath } from "@revtrace/core/internal";
import { type Codebase, nearestFirst } from "./codebase.ts";
import type { Definition } from "./outline.ts";
import { findDeclared } from "./scan-words.ts";
import { shortened } from "./selection.ts";

const MOST_MATCHES = 20_000;
const MOST_FILES = 30;
const MOST_DEFINITIONS = 4;
const MOST_LINES = 60;

/** Takes `name`, or `Owner.name` to tell members apart. */
export async function findDefinitions(written: string, codebase: Codebase): Promise<Snippet[]> {
  const [name, owner] = written
    .replace(/[(?!].*/s, "")
    .trim()
    .split(/\.|::|->|#|\\/)
    .reverse();
  const paths = [...codebase.sources.values()].flat();
  if (!name || paths.length === 0) return [];
  const query = { texts: [name], wholeWords: true, paths, limit: MOST_MATCHES };
  const { matches } = await codebase.workspace.search(query);
  const declared = new Map<string, number>();
  for (const { path, text } of matches) {
    const looks = findDeclared(name, text);
    if (looks > (declared.get(path) ?? 0)) declared.set(path, looks);
  }
  const rankFile = (path: string): number =>
    Number(isTestPath(path)) / 2 - (declared.get(path) ?? 0);
  const files = nearestFirst("", declared.keys()).sort((a, b) => rankFile(a) - rankFile(b));

  const found: { path: string; definition: Definition }[] = [];
  for (const path of files.slice(0, MOST_FILES)) {
    const outline = await codebase.outline(path);
    const named: Definition[] = outline?.definitionsByName.get(name) ?? [];
    // `const { parse } = require("./parse")` only passes a name along.
    const isImported = ({ kind, member }: Definition): boolean =>
      kind === "value" && !member && !!outline?.imports.some(({ binding }) => binding === name);
    for (const definition of named) {
      const { parent, member, kind } = definition;
      // A key in a function's object literal uses the field that some type defines.
      const isLocal = parent && kind === "value" && (!member || !definition.owner);
      const constructs = kind === "function" && parent?.name === name;
      if (!isLocal && !constructs && !isImported(definition)) found.push({ path, definition });
    }
  }
  const owned = found.filter(({ definition }) => owner && definition.owner === owner);
  const rankDefinition = ({ kind, member, parent }: Definition): number =>
    Number(member || !!parent) + Number(kind === "value");
  const best = (owned.length > 0 ? owned : found)
    .sort((a, b) => rankDefinition(a.definition) - rankDefinition(b.definition))
    .sort((a, b) => Number(isTestPath(a.path)) - Number(isTestPath(b.path)))
    .slice(0, MOST_DEFINITIONS);
  return Promise.all(
    best.map(async ({ path, definition: { start, end } }) => {
      const lines = (await codebase.maskedLines(path)) ?? [];
      const shown = lines.slice(start - 1, Math.min(end, start - 1 + MOST_LINES));
      return { path, startLine: start, text: shown.map(shortened).join("\n") };
    }),
  );
}
