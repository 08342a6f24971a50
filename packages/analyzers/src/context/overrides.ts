import { isTestPath } from "@revtrace/core/internal";
import type { ChangedDefinition } from "./change.ts";
import { nearestFirst } from "./codebase.ts";
import { LIKELY, resolveUse } from "./links.ts";
import type { Finder } from "./mentions.ts";
import type { Definition, Outline } from "./outline.ts";
import { findUsedDefinitions, type PlacedDefinition } from "./related.ts";
import type { Use } from "./uses.ts";

const MOST_GENERATIONS = 3;
const MOST_FILES = 4;
const MOST_OVERRIDES = 2;

/** Where the type of a method names its bases. */
function listBaseUses(method: Definition, file: Outline): Use[] {
  const { parent, owner = "" } = method;
  const type = parent ?? file.definitionsByName.get(owner)?.find(({ kind }) => kind === "type");
  return type ? listBaseUsesOfType(type, file) : [];
}

function listBaseUsesOfType({ bases, start }: Definition, file: Outline): Use[] {
  return bases.flatMap((base) => file.uses.named(base).find(({ line }) => line >= start) ?? []);
}

/** The method that a changed one overrides or implements, in the nearest base that has it. */
export async function findOverridden(
  { definition: method, from }: ChangedDefinition,
  finder: Finder,
): Promise<PlacedDefinition[]> {
  let bases = listBaseUses(method, from).map((use) => ({ use, from }));
  for (let generation = 0; generation < MOST_GENERATIONS; generation++) {
    const next: typeof bases = [];
    for (const base of bases.slice(0, MOST_FILES)) {
      const [type] = await findUsedDefinitions(base, base.from, finder);
      const file = type && (await finder.codebase.outline(type.path));
      if (!file) continue;
      const definition = file.definitionsByName
        .get(method.name)
        ?.find((it) => it !== method && it.owner === type.definition.name);
      if (definition) return [{ path: file.path, definition }];
      next.push(...listBaseUsesOfType(type.definition, file).map((use) => ({ use, from: file })));
    }
    bases = next;
  }
  return [];
}

/** The methods that override a changed one, in the types that extend its own directly. */
export async function findOverrides(
  { definition: { name, owner, parent }, from }: ChangedDefinition,
  { codebase, findMentions }: Finder,
): Promise<PlacedDefinition[]> {
  if (!owner || !parent?.name) return [];
  const [ofOwner, ofName] = [await findMentions(owner, from), await findMentions(name, from)];
  const paths = [...ofOwner.keys()].filter((it) => ofName.get(it) && !isTestPath(it));
  const found: PlacedDefinition[] = [];
  for (const path of nearestFirst(from.path, paths).slice(0, MOST_FILES)) {
    const file = await codebase.outline(path);
    if (!file) continue;
    const isBase = (use: Use): boolean =>
      use.name === owner && resolveUse(use, file).score(parent, from) >= LIKELY;
    for (const definition of file.definitionsByName.get(name) ?? []) {
      if (listBaseUses(definition, file).some(isBase)) found.push({ path, definition });
    }
  }
  return found.slice(0, MOST_OVERRIDES);
}
