import { posix } from "node:path";
import { type Import, isModuleNamed, measureReach, Reach } from "./imports.ts";
import { type Definition, definitionsAround, type Outline } from "./outline.ts";
import type { Use } from "./uses.ts";

/**
 * The top score for a use meaning a definition. There is no type checker, so a member's score is a
 * sum of clues.
 */
export const SURE = 10;
/** The least score of a use whose receiver or import points at the definition. */
export const LIKELY = SURE / 2;
const Clue = { receiver: LIKELY, sameFile: 3, seen: 2, ownerNamed: 1, distinctive: 1 } as const;
const SELF = new Set(["this", "self", "Self", "cls", "super", "base", "parent", "static"]);

/** What a use may refer to, as far as its own file tells. */
export interface Referent {
  /** The name at the definition, which an import may have changed. */
  name: string;
  /** The definition, when it is in scope in the same file. */
  own: Definition | undefined;
  /** The import of the name, or of the module that it is taken from. */
  through: Import | undefined;
  /** How closely the use is tied to a file, before that is parsed. 0 rules it out. */
  closeness(path: string): number;
  /** Whether only a type with one of `ownerNames` could make the file's member the one that is meant. */
  needsOwner(path: string): boolean;
  ownerNames: string[];
  /** From 0, for not at all, to `SURE`. */
  score(definition: Definition, file: Outline): number;
}

export function resolveUse(use: Use, from: Outline): Referent {
  return use.member ? memberReferent(use, from) : bareReferent(use, from);
}

function bareReferent({ name, line, called }: Use, from: Outline): Referent {
  const { own, imported } = findBinding(name, line, from);
  const { implicitThis } = from.language;
  const reach = (path: string): number => {
    if (own) return Reach.none;
    if (imported) return measureReach(imported, path);
    const wildcards = from.imports.filter((it) => it.binding === undefined);
    if (sharePackage(from, path)) return Reach.direct;
    const ambient = path.endsWith(".d.ts") ? Reach.throughFolder : Reach.none;
    return Math.max(ambient, ...wildcards.map((it) => measureReach(it, path)));
  };
  const mayInherit = implicitThis && !own && !imported;
  const isNamed = (path: string): boolean => names(from, posix.parse(path).name);
  return {
    name: imported?.name ?? name,
    own,
    through: imported,
    needsOwner: () => false,
    ownerNames: [],
    closeness: (path) => reach(path) || (mayInherit && isNamed(path) ? Reach.throughFolder : 0),
    score(definition, file) {
      if (own) return definition === own ? SURE : 0;
      if (definition.member && mayInherit) {
        const { owner } = definition;
        const isOrExtends = (it: Definition): boolean =>
          [it.name, it.owner, ...it.bases].includes(owner);
        if (owner && definitionsAround(from, line).some(isOrExtends)) return Clue.receiver;
        // It may be a base's base, if the file names it at all.
        return called && names(from, owner) ? Clue.seen : 0;
      }
      const isVisible = definition.member ? implicitThis : !definition.parent;
      return isVisible ? (SURE * reach(file.path)) / Reach.direct : 0;
    },
  };
}

function memberReferent(use: Use, from: Outline): Referent {
  const { name, line, qualifier, receiver } = use;
  const { own, imported } = qualifier ? findBinding(qualifier, line, from) : {};
  const isModule = imported !== undefined && imported.name === undefined;
  const ownerWords = listOwnerWords(use, from);
  const owners = new Set(ownerWords.map(plain).filter(Boolean));
  const isDistinctive = /[a-z][A-Z]|[a-z]_[a-z]|[A-Z]_[A-Z]|[A-Z]{2}[a-z]/.test(name);
  const isSeen = (path: string): boolean =>
    sharePackage(from, path) || from.imports.some((it) => measureReach(it, path) === Reach.direct);
  // As in `crate::tax::rate`, or in `shop.tax.rate` after an import of `shop.tax`.
  const isTheModule = (path: string): boolean =>
    !own && !!receiver && isModuleNamed(path, receiver) && (!!qualifier || isSeen(path));
  const reach = (path: string): number => (imported ? measureReach(imported, path) : Reach.none);
  return {
    name,
    own: undefined,
    through: isModule ? imported : undefined,
    needsOwner: (path) =>
      !(isDistinctive && use.called) &&
      !isModule &&
      !(receiver && sharePackage(from, path)) &&
      reach(path) === Reach.none &&
      !owners.has(plain(posix.parse(path).name)) &&
      !isTheModule(path),
    ownerNames: ownerWords.flatMap(spellAsType),
    closeness(path) {
      // A package at the root has no folder by which an import could name it.
      if (isModule) return reach(path) || Number(!path.includes("/"));
      const isLikely = reach(path) > 0 || owners.has(plain(posix.parse(path).name));
      return 1 + (isLikely ? Clue.receiver : 0) + (isSeen(path) ? Clue.seen : 0);
    },
    score(definition, file) {
      const { member, parent, owner } = definition;
      if (!member) {
        if (parent) return 0;
        if (!imported) return isTheModule(file.path) ? SURE : 0;
        const isRoot = !file.path.includes("/") && file.packageName === qualifier;
        return isRoot ? SURE : (SURE * reach(file.path)) / Reach.direct;
      }
      const isOwn = file.path === from.path;
      if (isModule || (!isOwn && !owner && definition.kind === "value")) return 0;
      const fits = owners.has(plain(owner ?? "")) || reach(file.path) === Reach.direct;
      if (imported && !fits && reach(file.path) === Reach.none) return 0;
      const clues =
        (fits ? Clue.receiver : 0) +
        (isOwn ? Clue.sameFile : isSeen(file.path) ? Clue.seen : 0) +
        (!isOwn && names(from, owner) ? Clue.ownerNamed : 0) +
        (isDistinctive ? Clue.distinctive : 0);
      // Too much is called `get` or `id` for anything but its receiver to tell.
      return isDistinctive || fits ? clues : 0;
    },
  };
}

/** What a bare name means at a line: the innermost definition in scope, or an import. */
function findBinding(
  name: string,
  line: number,
  from: Outline,
): { own?: Definition | undefined; imported?: Import | undefined } {
  const inScope = (from.definitionsByName.get(name) ?? []).filter(
    ({ member, parent, kind }) =>
      (!member ||
        (from.language.implicitThis && !(kind === "function" && parent?.name === name))) &&
      (!parent || (parent.start <= line && line <= parent.end)),
  );
  const innermost = inScope.reduce((most, { parent }) => Math.max(most, parent?.start ?? 0), 0);
  const rivals = inScope.filter(({ parent }) => (parent?.start ?? 0) === innermost);
  const own = rivals.findLast((definition) => definition.line <= line) ?? rivals[0];
  const imported = own?.parent ? undefined : from.imports.find((it) => it.binding === name);
  return imported ? { imported } : { own };
}

/** The receiver's own name, and the words where it is declared, which mostly hold its type. */
function listOwnerWords({ receiver, qualifier, line }: Use, from: Outline): string[] {
  if (!receiver) return [];
  const isSelf = SELF.has(receiver);
  const declared = qualifier && findBinding(qualifier, line, from).own;
  const declarations = isSelf
    ? definitionsAround(from, line).filter(({ kind }) => kind === "type")
    : declared
      ? [declared]
      : (from.definitionsByName.get(receiver) ?? []).filter(({ member }) => member).slice(0, 3);
  const words = declarations.flatMap((it) => from.lines[it.line - 1]?.match(/\w+/g) ?? []);
  return [...new Set([receiver, ...words])];
}

/** How a type that `plain` takes for this word is most likely written. */
function spellAsType(word: string): string[] {
  if (/_[st]$/.test(word)) return ["s", "t"].map((ending) => word.slice(0, -1) + ending);
  const titled = word.replace(/(?:^[$_]*|_)([a-z])/g, (_, letter: string) => letter.toUpperCase());
  return /[A-Z_]/.test(word) ? [word, titled] : [titled];
}

/** C often has `loop_t` for `struct loop_s`. */
function plain(word: string): string {
  return word.toLowerCase().replace(/_[st]$|[$_-]/g, "");
}

function names(from: Outline, name: string | undefined): boolean {
  return !!name && (from.uses.has(name) || from.definitionsByName.has(name));
}

function sharePackage({ language, path }: Outline, other: string): boolean {
  return language.folderIsPackage === true && posix.dirname(path) === posix.dirname(other);
}
