import { hasGeneratedMarker } from "@revtrace/core";
import type { ChangedDefinition, ChangedUse } from "./change.ts";
import { type Codebase, nearestFirst } from "./codebase.ts";
import { type Import, standsForFolder } from "./imports.ts";
import { resolveUse, SURE } from "./links.ts";
import type { FindMentions } from "./mentions.ts";
import type { Definition, Outline } from "./outline.ts";
import type { Use } from "./uses.ts";

export interface Finder {
  codebase: Codebase;
  findMentions: FindMentions;
}

export interface FoundDefinition {
  path: string;
  definition: Definition;
  score: number;
}

export interface Caller {
  path: string;
  line: number;
}

const MOST_FILES_FOR_A_NAME = 6;
/** Overloads, or members that the clues can't tell apart. */
const MOST_RIVALS = 2;
const MOST_CALLERS = 6;
const MOST_USES_IN_A_FILE = 50;

/** The likeliest definitions of a name on a changed line. `after` is the changed file. */
export async function findUsedDefinitions(
  { use, from }: ChangedUse,
  after: Outline | undefined,
  { codebase, findMentions }: Finder,
): Promise<FoundDefinition[]> {
  const referent = resolveUse(use, from);
  const { name, own, through } = referent;
  const inFile = (file: Outline | undefined): FoundDefinition[] =>
    file?.definitionsByName.get(name)?.map((definition) => {
      return { path: file.path, definition, score: referent.score(definition, file) };
    }) ?? [];
  if (own) {
    const isSame = ({ definition }: FoundDefinition): boolean =>
      from === after ? definition === own : definition.parent?.name === own.parent?.name;
    return inFile(after)
      .filter(isSame)
      .slice(0, 1)
      .map((found) => ({ ...found, score: SURE }));
  }

  const followed = through && (await follow(name, through, from, codebase, new Set()));
  if (followed?.length) return followed;

  const found = inFile(after);
  const isSettled = (): boolean => found.some(({ score }) => score >= SURE - 1);
  const mentions = isSettled() ? new Map() : await findMentions(name, from);
  const closeness = new Map<string, number>();
  for (const [path, declared] of mentions) {
    const close = declared && path !== from.path && referent.closeness(path);
    if (close) closeness.set(path, close);
  }
  const compare = (by: Map<string, number>, a: string, b: string): number =>
    (by.get(b) ?? 0) - (by.get(a) ?? 0);
  const candidates = nearestFirst(from.path, closeness.keys()).sort(
    (a, b) => compare(closeness, a, b) || compare(mentions, a, b),
  );
  for (const path of candidates.slice(0, MOST_FILES_FOR_A_NAME)) {
    if (isSettled()) break;
    found.push(...inFile(await codebase.outline(path)));
  }
  const best = found.reduce((most, { score }) => Math.max(most, score), 1);
  const rivals = found.filter(({ score }) => score === best);
  // With nothing but its name to go by, a definition counts only if it is the only one.
  return best === 1 && rivals.length > 1 ? [] : rivals.slice(0, MOST_RIVALS);
}

/** Goes where an import points, and on through files that only pass the name along. */
async function follow(
  name: string,
  imported: Import,
  from: Outline,
  codebase: Codebase,
  parsed: Set<string>,
): Promise<FoundDefinition[]> {
  // A package's files pass nothing along, and the search tells which of them to parse.
  if (from.language.folderIsPackage) return [];
  for (const path of codebase.resolveImport(imported, from).slice(0, MOST_RIVALS)) {
    if (parsed.has(path) || parsed.size >= MOST_FILES_FOR_A_NAME) continue;
    if (!standsForFolder(path) && !(await codebase.text(path))?.includes(name)) continue;
    parsed.add(path);
    const file = await codebase.outline(path);
    if (!file) continue;
    const named = file.imports.filter(({ binding }) => binding === name);
    const defined =
      file.definitionsByName.get(name)?.filter((it) => !it.parent && !it.member) ?? [];
    if (defined.length > 0 && named.length === 0) {
      return defined.slice(0, MOST_RIVALS).map((definition) => ({ path, definition, score: SURE }));
    }
    for (const next of [...named, ...file.imports.filter(({ binding }) => !binding)]) {
      const found = await follow(next.name ?? name, next, file, codebase, parsed);
      if (found.length > 0) return found;
    }
  }
  return [];
}

/** One in each file first, so that a few callers show the ways in which it is used. */
export async function findCallers(
  { definition, from }: ChangedDefinition,
  after: Outline | undefined,
  { codebase, findMentions }: Finder,
): Promise<Caller[]> {
  const callersIn = (file: Outline): Caller[] => {
    const refers = (use: Use): boolean => {
      const referent = resolveUse(use, file);
      // Where the definition was removed, it is no longer in scope in its own file.
      if (file === after && from !== after && !use.member) return !referent.own;
      return referent.score(definition, from) > 1;
    };
    const aliases = file.imports.filter((it) => it.name === definition.name);
    return [...new Set([definition.name, ...aliases.map((it) => it.binding ?? "")])]
      .flatMap((name) => file.uses.named(name))
      .filter(({ inImport }) => !inImport)
      .sort((a, b) => Number(b.called) - Number(a.called))
      .slice(0, MOST_USES_IN_A_FILE)
      .filter(refers)
      .slice(0, MOST_CALLERS)
      .map(({ line }) => ({ path: file.path, line }));
  };

  const byFile = after ? [callersIn(after)] : [];
  const isLocal = definition.parent && !definition.member;
  const paths = isLocal ? [] : [...(await findMentions(definition.name, from)).keys()];
  const others = nearestFirst(from.path, paths).filter((path) => path !== from.path);
  for (const path of others.slice(0, MOST_FILES_FOR_A_NAME)) {
    const file = await codebase.outline(path);
    if (file && !hasGeneratedMarker((await codebase.text(path)) ?? ""))
      byFile.push(callersIn(file));
  }
  return byFile
    .flatMap((callers) => callers.map((caller, turn) => ({ caller, turn })))
    .sort((a, b) => a.turn - b.turn)
    .map(({ caller }) => caller);
}
