import { posix } from "node:path";
import { type ContextSnippet, type FileDiff, readInBatches, type Workspace } from "@revtrace/core";
import { cutAfter } from "@revtrace/core/internal";
import type { SecretMasker } from "@revtrace/secrets";
import { findFolderMove, findVacatedPath } from "../change/moves/moves.ts";
import { OldPaths } from "../change/moves/old-paths.ts";
import { isNotebook } from "../change/notebook/scan.ts";
import { isProse } from "../change/trivial.ts";
import { maskedLines } from "./lookups/sources.ts";

const MOST_SEARCHED_LINES = 200_000;
const MOST_FOR_A_FILE = 12;
/** A few broken importers show what is wrong with a folder's move as well as thousands would. */
const MOST_FOR_A_FOLDER = 40;
const LONGEST_LINE = 240;
const RELATIVE_OR_PACKAGE = /\.\.?\/|^\s*(?:from \.|package |#include ")/;

interface Mention {
  /** The moved or deleted file. */
  about: FileDiff;
  path: string;
  line: number;
}

/**
 * By the path of each moved or deleted file: the lines that still name its old path, and its own
 * lines that rely on its old folder.
 */
export async function findMentions(
  files: readonly FileDiff[],
  workspace: Workspace,
  masker: SecretMasker,
): Promise<Map<string, ContextSnippet[]>> {
  const moved = files.filter((file) => findVacatedPath(file) !== undefined);
  if (moved.length === 0) return new Map();
  const oldPaths = new OldPaths(moved, await workspace.listFiles());
  const found = [
    ...(await findOwnLines(moved, oldPaths, workspace)),
    ...(await findOthersLines(oldPaths, workspace)),
  ];
  const distinct = new Map(found.map((one) => [`${one.path}:${one.line}`, one]));
  const chosen = chooseMentions([...distinct.values()]);

  const snippets = new Map<string, ContextSnippet[]>();
  const read = ([path]: [string, Mention[]]): Promise<string[] | undefined> =>
    maskedLines(path, workspace, masker);
  const byPath = [...Map.groupBy(chosen, ({ path }) => path)];
  for await (const [[path, mentions], lines] of readInBatches(byPath, read)) {
    for (const { about, line } of mentions) {
      const text = cutAfter(lines?.[line - 1] ?? "", LONGEST_LINE);
      if (text === "") continue;
      const snippet = { path, startLine: line, text, role: "mention", hunk: 0 } as const;
      snippets.set(about.path, [...(snippets.get(about.path) ?? []), snippet]);
    }
  }
  return snippets;
}

async function findOthersLines(oldPaths: OldPaths, workspace: Workspace): Promise<Mention[]> {
  const { matches } = await workspace.search({
    texts: oldPaths.listSearchWords(),
    wholeWords: true,
    limit: MOST_SEARCHED_LINES,
  });
  const found: Mention[] = [];
  for (const [path, inFile] of Map.groupBy(matches, (match) => match.path)) {
    // The search sees a notebook's JSON and its outputs, and only its source counts.
    const source = isNotebook(path) ? ((await maskedLines(path, workspace)) ?? []) : undefined;
    for (const { line, text } of inFile) {
      const about = source
        ? oldPaths.findNamed(source[line - 1] ?? "", `${path}.py`)
        : oldPaths.findNamed(text, path);
      if (about) found.push({ about, path, line });
    }
  }
  return found;
}

async function findOwnLines(
  moved: readonly FileDiff[],
  oldPaths: OldPaths,
  workspace: Workspace,
): Promise<Mention[]> {
  const inNewFolder = moved.filter(
    ({ path, previousPath }) => posix.dirname(previousPath ?? path) !== posix.dirname(path),
  );
  const read = ({ path }: FileDiff): Promise<string | null> => workspace.readFile(path, "head");
  const found: Mention[] = [];
  for await (const [about, text] of readInBatches(inNewFolder, read)) {
    for (const [at, whole] of (text ?? "").split("\n").entries()) {
      const line = whole.slice(0, LONGEST_LINE);
      const breaks = RELATIVE_OR_PACKAGE.test(line) && oldPaths.dependsOnFolder(line, about);
      if (breaks) found.push({ about, path: about.path, line: at + 1 });
    }
  }
  return found;
}

/** Code before prose, and one line of each file before the second of any. */
function chooseMentions(mentions: readonly Mention[]): Mention[] {
  const ranked = [...Map.groupBy(mentions, ({ about, path }) => `${about.path}\0${path}`).values()]
    .flatMap((same) => same.map((mention, turn) => ({ mention, turn })))
    .map(({ mention, turn }) => ({ mention, turn, prose: Number(isProse(mention.path)) }))
    .sort((a, b) => a.prose - b.prose || a.turn - b.turn)
    .map(({ mention }) => mention);
  const counts = new Map<string, number>();
  const fits = (key: string, most: number): boolean => {
    counts.set(key, (counts.get(key) ?? 0) + 1);
    return (counts.get(key) ?? 0) <= most;
  };
  return ranked.filter(({ about }) => {
    const folder = findFolderMove(about)?.from ?? `${posix.dirname(about.path)}/`;
    return fits(about.path, MOST_FOR_A_FILE) && fits(folder, MOST_FOR_A_FOLDER);
  });
}
