// What a fix's lines say about the commits before it.
import { hash } from "node:crypto";
import { type EditedFile, findWriter } from "./authorship.ts";
import { isReformatted, type Line } from "./blocks.ts";
import type { Trace } from "./candidate.ts";

export interface Clue {
  /** The number of the commit that it points at. */
  commit: number;
  trace: Trace;
  weight: number;
  /** Where it is in the fix's parent. */
  path: string;
  line: number;
}

/** Shorter lines are too common to be known again. */
const SHORTEST_RESTORED = 12;
const INSERTION_WEIGHT = 0.5;
/** For a line that the fix only moves or indents. */
const SLIGHT_WEIGHT = 0.3;

/** The commit that last removed each line of code from each file. */
export class Removals {
  readonly #byPath = new Map<string, Map<string, number>>();

  record(commit: number, files: readonly EditedFile[]): void {
    const added = listTexts(files, "added");
    for (const { path, oldPath, blocks } of files) {
      const removers = this.#byPath.get(oldPath) ?? new Map<string, number>();
      this.#byPath.set(path, removers);
      for (const { text, isCode } of blocks.flatMap((block) =>
        isReformatted(block) ? [] : block.removed,
      )) {
        if (isCode && text.length >= SHORTEST_RESTORED && !added.has(text))
          removers.set(text, commit);
      }
    }
  }

  findRemover(path: string, { text }: Line): number | undefined {
    return this.#byPath.get(path)?.get(text);
  }
}

function listTexts(files: readonly EditedFile[], side: "added" | "removed"): Set<string> {
  return new Set(
    files.flatMap(({ blocks }) => blocks.flatMap((block) => block[side].map(({ text }) => text))),
  );
}

export function findClues(files: readonly EditedFile[], removals: Removals): Clue[] {
  const [allAdded, allRemoved] = [listTexts(files, "added"), listTexts(files, "removed")];
  return files.flatMap((file) => {
    const path = file.oldPath;
    const blame = (line: Line, trace: Trace, weight: number): Clue => ({
      commit: findWriter(file, line),
      trace,
      weight,
      path,
      line: line.number,
    });
    return file.blocks.flatMap((block): Clue[] => {
      // In Python, indentation is code.
      if (isReformatted(block) && !path.endsWith(".py")) return [];
      const removed = block.removed.filter(({ isCode }) => isCode);
      const added = block.added.filter(({ isCode }) => isCode);
      // A long block is mostly rewritten along with the fault, so each of its lines says less.
      const share = 1 / Math.sqrt(Math.max(removed.length, 1));
      const replaced = removed.map((line) =>
        blame(line, "blame", share * (allAdded.has(line.text) ? SLIGHT_WEIGHT : 1)),
      );
      const isInsertion = removed.length === 0 && added.length > 0;
      const around = isInsertion ? block.neighbours : [];
      const restored = added.flatMap((line): Clue[] => {
        const commit = allRemoved.has(line.text) ? undefined : removals.findRemover(path, line);
        const place = { path, line: line.number };
        return commit ? [{ commit, trace: "removal", weight: 1 / added.length, ...place }] : [];
      });
      return [
        ...replaced,
        ...around.map((line) => blame(line, "insertion", INSERTION_WEIGHT / around.length)),
        ...restored,
      ];
    });
  });
}

/** The lines of code that a commit adds or removes, apart from those that it only lays out anew. */
export function countCode(files: readonly EditedFile[]): number {
  return files
    .flatMap(({ blocks }) => blocks.filter((block) => !isReformatted(block)))
    .flatMap(({ removed, added }) => [...removed, ...added])
    .filter(({ isCode }) => isCode).length;
}

export function digestEdits(files: readonly EditedFile[]): string {
  const texts = [listTexts(files, "removed"), listTexts(files, "added")].map((side) => [...side]);
  return hash("sha256", JSON.stringify([files.map(({ path }) => path), texts]));
}
