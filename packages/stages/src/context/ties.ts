import type { FileDiff, ReviewState } from "@revtrace/core";
import { pathsOf } from "../rules.ts";
import { isProse } from "../units/trivial.ts";
import { importResolver } from "./imports.ts";
import { symbolsOf } from "./symbols.ts";

type Ties = ReviewState["ties"];

/** A name that more files than this declare, such as `main`, is each file's own. */
const MOST_DECLARERS = 3;

/**
 * Which changed files bear on each other: one imports the other, or uses a name whose declaration
 * the other touches. `textOf` gives a whole file where it can, since imports are seldom in a hunk.
 */
export function tiesOf(
  files: readonly FileDiff[],
  textOf: (path: string) => string | undefined,
): Ties {
  const code = files.filter((file) => !isProse(file.path));
  const tied = new Map<string, Set<string>>();
  const tie = (one: string, other: string): void => {
    if (one === other) return;
    tied.set(one, (tied.get(one) ?? new Set<string>()).add(other));
    tied.set(other, (tied.get(other) ?? new Set<string>()).add(one));
  };

  const currentPath = new Map(
    code.flatMap((file) => pathsOf(file).map((path) => [path, file.path])),
  );
  const importsOf = importResolver([...currentPath.keys()]);
  for (const { path, hunks } of code) {
    const shown = hunks.flatMap(({ lines }) => lines.map((line) => line.text)).join("\n");
    for (const imported of importsOf(path, `${textOf(path) ?? ""}\n${shown}`)) {
      tie(path, currentPath.get(imported) ?? imported);
    }
  }

  const symbols = code.map((file) => ({ path: file.path, ...symbolsOf(file) }));
  const declarers = Map.groupBy(
    symbols.flatMap(({ path, touched }) => [...touched].map((name) => ({ name, path }))),
    ({ name }) => name,
  );
  for (const { path, seen, touched } of symbols) {
    for (const name of seen) {
      const found = touched.has(name) ? [] : (declarers.get(name) ?? []);
      if (found.length <= MOST_DECLARERS) for (const declarer of found) tie(path, declarer.path);
    }
  }
  return [...tied].map(([path, to]) => ({ path, to: [...to].sort() }));
}

/** The paths in groups that ties hold together, each group in order of discovery. */
export function groupByTies(paths: readonly string[], ties: Ties): string[][] {
  const neighbours = new Map(ties.map(({ path, to }) => [path, to]));
  const left = new Set(paths);
  return paths.flatMap((first) => {
    if (!left.delete(first)) return [];
    const group = [first];
    for (const path of group) {
      for (const next of neighbours.get(path) ?? []) if (left.delete(next)) group.push(next);
    }
    return [group];
  });
}
