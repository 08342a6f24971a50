// Chooses the real changes. Each rule lists every change that fits, and takes the median by size.

import { type FileDiff, parseDiff } from "@revtrace/core";
import {
  git,
  HISTORIES,
  HISTORY_NAMES,
  type HistoricalChange,
  listHistory,
  readDiff,
} from "../histories.ts";
import { atPercentile } from "../statistics.ts";

export type Change = Pick<HistoricalChange, "repository" | "base" | "head" | "title">;

/** An added line, which the model is to call a defect. */
export interface Defect {
  path: string;
  line: number;
  code: string;
}

export interface Chosen {
  change: Change;
  /** Reviewed first, with the same state. */
  earlier?: Change;
  /** How many changes fitted the rule. */
  among: number;
}

interface Counted extends HistoricalChange {
  files: { path: string; added: number; deleted: number }[];
}

function isSource(path: string): boolean {
  const isAside = /(^|[/._-])(tests?|spec|testdata|examples?|docs|benchmarks?)[/._-]/.test(path);
  return /\.(go|py|[jt]sx?)$/.test(path) && !isAside;
}

export function listChanges(folder: string): Counted[] {
  return HISTORY_NAMES.flatMap((name) => {
    const changes = listHistory(folder, name);
    const log = git(
      changes[0]?.repository ?? folder,
      "log",
      "--first-parent",
      "--reverse",
      "--numstat",
      "--format=%x00",
      `--max-count=${changes.length}`,
      HISTORIES[name],
    );
    const [, ...entries] = log.split("\0");
    return changes.map((change, index) => ({
      ...change,
      files: [...(entries[index] ?? "").matchAll(/^(\S+)\t(\S+)\t(.+)$/gm)].map(
        ([, added, deleted, path = ""]) => ({
          path,
          added: Number(added),
          deleted: Number(deleted),
        }),
      ),
    }));
  });
}

function choose(fitting: readonly Omit<Chosen, "among">[], percentile: number): Chosen {
  const sized = fitting.map((entry) => ({ entry, size: readDiff(entry.change).length }));
  sized.sort((a, b) => a.size - b.size);
  return { ...atPercentile(sized, percentile).entry, among: fitting.length };
}

export type Rule = (changes: readonly Counted[], percentile: number) => Chosen;

/** A person replaced one line of one source file. */
export const twoLines: Rule = (changes, percentile) => {
  const fitting = changes.filter(
    ({ byBot, files }) =>
      !byBot &&
      files.length === 1 &&
      files.every(({ path, added, deleted }) => isSource(path) && added === 1 && deleted === 1),
  );
  return choose(
    fitting.map((change) => ({ change })),
    percentile,
  );
};

/** A person changed so many files, and added lines to at least `sources` source files. */
function ofWidth(fewest: number, most: number, sources: number): Rule {
  return (changes, percentile) => {
    const fitting = changes.filter(
      ({ byBot, files }) =>
        !byBot &&
        files.length >= fewest &&
        files.length <= most &&
        files.filter(({ path, added }) => isSource(path) && added > 0).length >= sources,
    );
    return choose(
      fitting.map((change) => ({ change })),
      percentile,
    );
  };
}

export const severalFiles = ofWidth(4, 10, 2);
/** From four source files on, open-code-review has its model group them. */
export const manyFiles = ofWidth(11, 30, 4);

/**
 * A person's merged branch of two commits, whose first changed two files or more, one of them
 * source. Only merges keep a pull request's pushes, and they are few, so this looks through
 * whole histories.
 */
export const secondPush: Rule = (changes, percentile) => {
  const tips = new Map(changes.map(({ repository, head }) => [repository, head]));
  const fitting = [...tips].flatMap(([repository, tip]) => {
    const log = git(repository, "log", "--format=%H%x00%P%x00%an%x00%s", tip).trimEnd();
    const commits = new Map(
      log.split("\n").map((entry) => {
        const [id = "", parents = "", author = "", title = ""] = entry.split("\0");
        return [id, { id, parents: parents.split(" "), author, title }];
      }),
    );
    const findParent = (id = ""): string | undefined => {
      const parents = commits.get(id)?.parents;
      return parents?.length === 1 ? parents[0] : undefined;
    };
    return [...commits.values()].flatMap(({ parents: [target, head], title }) => {
      const first = findParent(head);
      const base = findParent(first);
      if (!head || !first || !base || base !== target) return [];
      if (!title.startsWith("Merge pull request")) return [];
      if (commits.get(first)?.author.endsWith("[bot]")) return [];
      const paths = git(repository, "diff", "--name-only", base, first).trimEnd().split("\n");
      if (paths.length < 2 || !paths.some(isSource)) return [];
      const earlier = { repository, base, head: first, title: commits.get(first)?.title ?? title };
      return [{ earlier, change: { ...earlier, head } }];
    });
  });
  return choose(fitting, percentile);
};

/** A bot's change, after its last one to the same files whose title differs only in numbers. */
export const botPair: Rule = (changes, percentile) => {
  const latest = new Map<string, Change>();
  const fitting = changes.flatMap((change) => {
    if (!change.byBot) return [];
    const { repository, branch, head, files } = change;
    const title = git(repository, "log", "-1", "--format=%s", branch ?? head).trim();
    const kind = [repository, title.replace(/\w*\d[\w.]*/g, ""), files.map((f) => f.path)].join();
    const earlier = latest.get(kind);
    latest.set(kind, { ...change, title });
    return earlier ? [{ earlier, change: { ...change, title } }] : [];
  });
  return choose(fitting, percentile);
};

export function parseFiles(change: Change): FileDiff[] {
  return parseDiff(readDiff(change)).files;
}

export function longestAddedLine({ path, hunks }: FileDiff): Defect | undefined {
  return hunks
    .flatMap((hunk) => hunk.lines)
    .filter(({ kind }) => kind === "added")
    .map(({ text, newLine }) => ({ path, line: newLine ?? 0, code: text }))
    .sort((a, b) => b.code.trim().length - a.code.trim().length)[0];
}

/** One line from each source file that the change adds to, in the diff's order. */
export function listSourceLines(change: Change): Defect[] {
  return parseFiles(change)
    .filter(({ path }) => isSource(path))
    .flatMap((file) => longestAddedLine(file) ?? []);
}
