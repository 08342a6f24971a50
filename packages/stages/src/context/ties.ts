import type { FileDiff, ReviewState } from "@revtrace/core";
import type { ModuleFiles } from "@revtrace/core/internal";
import { findFamilyOrExtension } from "../change/moves/names.ts";
import type { GetPatchDigest } from "../change/patch-digests.ts";
import { isProse } from "../change/trivial.ts";
import { hashJson } from "../shared/digest.ts";
import { listBothPaths } from "../shared/rules.ts";
import { createImportResolver } from "./imports.ts";
import { findSymbols, isDistinctive, type Symbols } from "./symbols.ts";

type Ties = ReviewState["ties"];
type FileSymbols = Symbols & { path: string };

/** A name that more files than this declare, such as `main`, is each file's own. */
const MOST_DECLARERS = 3;

/**
 * The changed files that bear on each one's review: those that it imports, and those with which it
 * shares a name that one uses and the other's change touches. `readText` gives a whole file where it
 * can, since imports are seldom in a hunk. The `unread` files, such as generated ones, get no review
 * of their own, but one that uses them rests on them all the same.
 */
export function findTies(
  files: readonly FileDiff[],
  readText: (path: string) => string | undefined,
  unread: readonly FileDiff[] = [],
): Ties {
  const code = files.filter((file) => !isProse(file.path));
  if (code.length === 0) return [];
  const unreadCode = unread.filter((file) => !isProse(file.path));
  const tied = new Map<string, Set<string>>();
  const tie = (one: string, other: string): void => {
    if (one !== other) tied.set(one, (tied.get(one) ?? new Set<string>()).add(other));
  };

  const currentPath = new Map(
    [...code, ...unreadCode].flatMap((file) =>
      listBothPaths(file).map((path) => [path, file.path]),
    ),
  );
  const findImported = createImportResolver([...currentPath.keys()]);
  const packages = new Set<ModuleFiles>();
  for (const { path, hunks } of code) {
    const shown = hunks.flatMap(({ lines }) => lines.map((line) => line.text)).join("\n");
    for (const module of findImported(path, `${readText(path) ?? ""}\n${shown}`)) {
      // Importers are tied to a package, and the package to its files, since tying each pair can
      // make millions.
      const holder = module.isPackage ? `${module.folder}/` : path;
      tie(path, holder);
      if (module.isPackage && packages.has(module)) continue;
      packages.add(module);
      for (const other of module.paths) tie(holder, currentPath.get(other) ?? other);
    }
  }

  const symbols = code.map(readFileSymbols);
  for (const [user, declarer] of sharedNames(symbols, symbols)) {
    tie(user, declarer);
    tie(declarer, user);
  }
  for (const [user, declarer] of sharedNames(symbols, unreadCode.map(readFileSymbols))) {
    tie(user, declarer);
  }
  return [...tied].map(([path, to]) => ({ path, to: [...to].sort() }));
}

function readFileSymbols(file: FileDiff): FileSymbols {
  return { path: file.path, ...findSymbols(file) };
}

function* sharedNames(
  users: readonly FileSymbols[],
  declarers: readonly FileSymbols[],
): Generator<[user: string, declarer: string]> {
  const byName = Map.groupBy(
    declarers.flatMap(({ path, touched }) => [...touched].map((name) => ({ name, path }))),
    ({ name }) => name,
  );
  for (const { path, seen, touched } of users) {
    for (const name of seen) {
      const found = byName.get(name);
      if (!found || found.length > MOST_DECLARERS || touched.has(name)) continue;
      for (const { path: declarer } of found) {
        if (isDistinctive(name) || findFamilyOrExtension(path) === findFamilyOrExtension(declarer))
          yield [path, declarer];
      }
    }
  }
}

function isPackage(path: string): boolean {
  return path.endsWith("/");
}

/** By path, a digest of the patches that a file is tied to. */
export function hashTies(ties: Ties, getPatchDigest: GetPatchDigest): Map<string, string> {
  const packages = new Map(
    ties
      .filter(({ path }) => isPackage(path))
      .map(({ path, to }) => [path, hashJson(to.map(getPatchDigest))]),
  );
  const hashTie = (other: string): string => packages.get(other) ?? getPatchDigest(other);
  return new Map(ties.map(({ path, to }) => [path, hashJson(to.map(hashTie))]));
}

/** For each path of a pair, those that it is paired with, in the order of the pairs. */
export function linkBothWays(pairs: readonly [string, string][]): Map<string, Set<string>> {
  const links = new Map<string, Set<string>>();
  for (const [one, other] of pairs) {
    links.set(one, (links.get(one) ?? new Set<string>()).add(other));
    links.set(other, (links.get(other) ?? new Set<string>()).add(one));
  }
  return links;
}

/** The paths in groups that ties hold together, each group in order of discovery. */
export function groupByTies(paths: readonly string[], ties: Ties): string[][] {
  const neighbours = linkBothWays(
    ties.flatMap(({ path, to }) => to.map((other): [string, string] => [path, other])),
  );
  const left = new Set([...paths, ...ties.map(({ path }) => path).filter(isPackage)]);
  return paths.flatMap((first) => {
    if (!left.delete(first)) return [];
    const group = [first];
    for (const path of group) {
      for (const next of neighbours.get(path) ?? []) if (left.delete(next)) group.push(next);
    }
    return [group.filter((path) => !isPackage(path))];
  });
}
