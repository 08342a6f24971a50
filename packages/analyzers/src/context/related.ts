import { isTestPath } from "@revtrace/core/internal";
import type { ChangedUse } from "./change.ts";
import { type Codebase, nearestFirst } from "./codebase.ts";
import { type Import, standsForFolder } from "./imports.ts";
import { LIKELY, resolveUse, SURE } from "./links.ts";
import type { Finder } from "./mentions.ts";
import type { Definition, Outline } from "./outline.ts";

export interface PlacedDefinition {
  path: string;
  definition: Definition;
}

interface FoundDefinition extends PlacedDefinition {
  score: number;
}

const MOST_FILES_FOR_A_NAME = 6;
/** Overloads, or a declaration and its definition. */
const MOST_RIVALS = 2;
/** No other file needs parsing once a definition scores this. */
const SETTLED = SURE - 2;

/** The likeliest definitions of a name on a changed line. `after` is the changed file. */
export async function findUsedDefinitions(
  { use, from }: Pick<ChangedUse, "use" | "from">,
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
    // Across the sides, one callback's variable can't be told from another's.
    const isSame = ({ definition }: FoundDefinition): boolean =>
      from === after
        ? definition === own
        : own.parent?.name !== "" && definition.parent?.name === own.parent?.name;
    return inFile(after)
      .filter(isSame)
      .slice(0, 1)
      .map((found) => ({ ...found, score: SURE }));
  }

  const followed = through && (await follow(name, through, from, codebase, new Set()));
  if (followed?.length) return followed;

  const found = inFile(after);
  const isSettled = (): boolean => found.some(({ score }) => score >= SETTLED);
  const mentions = isSettled() ? new Map<string, number>() : await findMentions(name, from);
  const ofOwners =
    mentions.size > 0
      ? await Promise.all(referent.ownerNames.map((it) => findMentions(it, from)))
      : [];
  const closeness = new Map<string, number>();
  for (const [path, declared] of mentions) {
    if (!declared || path === from.path || (isTestPath(path) && !isTestPath(from.path))) continue;
    if (!ofOwners.some((files) => files.get(path)) && referent.needsOwner(path)) continue;
    const close = referent.closeness(path);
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
  if (best >= LIKELY) return rivals.slice(0, MOST_RIVALS);
  // With little but its name to go by, only a call counts, and only of the one such function.
  const isAlone = rivals.length === 1 && candidates.length <= MOST_FILES_FOR_A_NAME;
  return use.called && isAlone ? rivals : [];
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
