import { hash } from "node:crypto";
import { deserialize, serialize } from "node:v8";
import { findParsedLanguage, type ParsedLanguage, readQuery } from "../grammars.ts";
import { EVERY_NAME, type Import, parseImport } from "./imports.ts";
import type { ParseStore } from "./parse-store.ts";
import { type DefinitionShape, findPositions, type Positions, type Span } from "./positions.ts";
import { Uses } from "./uses.ts";

export interface Definition extends DefinitionShape {
  /** Empty for a callback or an `impl` block. */
  name: string;
  /** The type or object that it belongs to. */
  owner: string | undefined;
  parent: Definition | undefined;
  /** The names of the types that it extends or implements. */
  bases: string[];
}

/** What a file defines, imports and uses. It outlives the tree that it was read from. */
export interface Outline {
  path: string;
  language: ParsedLanguage;
  lines: string[];
  packageName: string | undefined;
  /** In the order in which they start, so a parent comes before its children. */
  definitions: Definition[];
  definitionsByName: Map<string, Definition[]>;
  imports: Import[];
  uses: Uses;
}

export const MOST_CHARACTERS = 400_000;
/** Lines that are longer on average are minified code or data. */
const LONGEST_MEAN_LINE = 200;

/** Undefined for an unknown language, and for a file that is huge, minified or not code. */
export async function parseOutline(
  path: string,
  text: string,
  grammarFolder: string | undefined,
  store: ParseStore,
): Promise<Outline | undefined> {
  const language = findParsedLanguage(path);
  if (!language || text.length > MOST_CHARACTERS) return undefined;
  const lines = text.split(/\r?\n/);
  if (text.length > (lines.length + 10) * LONGEST_MEAN_LINE) return undefined;
  const query = await readQuery(language, grammarFolder);
  const key = `${language.name} ${hash("sha256", `${query}\0${text}`, "base64")}`;
  const stored = store.read([key]).get(key);
  const positions: Positions | undefined = stored
    ? deserialize(stored)
    : await findPositions(text, language, grammarFolder);
  if (!stored) store.write(key, serialize(positions));
  if (!positions) return undefined;
  const outline = { path, language, lines, ...nameParts(positions, path, text) };
  if (language.globalNames) outline.imports.push(EVERY_NAME);
  return outline;
}

function nameParts(
  positions: Positions,
  path: string,
  text: string,
): Omit<Outline, "path" | "language" | "lines"> {
  const read = ({ from, to }: Span): string => text.slice(from, to);
  const named = new Map<unknown, Definition>();
  for (const it of positions.definitions) {
    named.set(it, {
      ...it,
      name: it.name ? read(it.name) : "",
      owner: it.owner && read(it.owner),
      parent: named.get(it.parent),
      bases: it.bases.map(read),
    });
  }
  const definitions = [...named.values()];
  return {
    packageName: positions.packageName && read(positions.packageName),
    definitions,
    definitionsByName: Map.groupBy(definitions, ({ name }) => name),
    imports: positions.imports.flatMap(({ source, name, alias, all }) =>
      parseImport(path, {
        source: read(source),
        name: name && read(name),
        alias: alias && read(alias),
        all,
      }),
    ),
    uses: new Uses(text, positions.uses),
  };
}

/** The definitions around a line, from the outermost in. */
export function definitionsAround({ definitions }: Outline, line: number): Definition[] {
  return definitions.filter(({ start, end }) => start <= line && line <= end);
}

export function countLines({ start, end }: Definition): number {
  return end - start + 1;
}
