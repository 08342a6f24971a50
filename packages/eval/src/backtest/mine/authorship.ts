// Who wrote each line, kept up to date in one pass over the history, as `git blame` would say it.
import type { FileEdit } from "@revtrace/workspace/internal";
import { type Block, isReformatted, type Line, splitBlocks } from "./blocks.ts";

/** The writer of lines from before the commits that are read. Those are numbered from 1. */
const OLDER = 0;
/** Shorter lines, such as `return nil`, are written anew more often than they are moved. */
const SHORTEST_MOVE = 16;
/** A branch may still build on a file's replaced version, so the latest of those are kept. */
const REPLACED_LINES_KEPT = 25_000_000;

/** A file's difference from one parent. */
export interface EditedFile {
  path: string;
  oldPath: string;
  blocks: Block[];
  /** The writers of the parent's lines. It may end early, where the rest are older. */
  writers: Int32Array;
}

export function findWriter({ writers }: EditedFile, { number }: Line): number {
  return writers[number - 1] ?? OLDER;
}

/** Files are known by their content's id, which follows them through renames and branches. */
export class Authorship {
  readonly #writers = new Map<string, Int32Array>();
  readonly #replaced = new Set<string>();
  #replacedLines = 0;

  /** Takes in the next commit, and returns its files as they differ from its first parent's. */
  record(commit: number, edits: readonly FileEdit[]): EditedFile[] {
    const sides = edits.map(({ path, oldPath, parents }) =>
      parents.map(({ blob, hunks }) => ({
        path,
        oldPath,
        blocks: hunks.flatMap((hunk) => splitBlocks(hunk, path)),
        writers: this.#writers.get(blob) ?? new Int32Array(),
      })),
    );
    const files = sides.flatMap(([first]) => first ?? []);
    const moved = mapWriters(
      files.flatMap((file) => file.blocks.flatMap((block) => listRemoved(file, block))),
      SHORTEST_MOVE,
    );
    for (const [at, { blob, parents }] of edits.entries()) {
      for (const parent of parents) this.#retire(parent.blob);
      if (/^0+$/.test(blob)) continue;
      const versions = (sides[at] ?? []).map((file) => applyBlocks(file, commit, moved));
      this.#store(blob, joinVersions(versions, commit));
    }
    return files;
  }

  /** Content that comes back, as after a revert, keeps the writers that it had. */
  #store(blob: string, writers: Int32Array): void {
    const known = this.#writers.get(blob);
    if (!known) this.#writers.set(blob, writers);
    else if (this.#replaced.delete(blob)) this.#replacedLines -= known.length;
  }

  #retire(blob: string): void {
    const writers = this.#writers.get(blob);
    if (!writers || this.#replaced.has(blob)) return;
    this.#replaced.add(blob);
    this.#replacedLines += writers.length;
    if (this.#replacedLines <= REPLACED_LINES_KEPT) return;
    for (const oldest of this.#replaced) {
      if (this.#replacedLines <= REPLACED_LINES_KEPT / 2) return;
      this.#replacedLines -= this.#writers.get(oldest)?.length ?? 0;
      this.#replaced.delete(oldest);
      this.#writers.delete(oldest);
    }
  }
}

type Written = readonly [text: string, writer: number];

function listRemoved(file: EditedFile, { removed }: Block): Written[] {
  return removed.map((line) => [line.text, findWriter(file, line)]);
}

function mapWriters(lines: readonly Written[], shortest: number): Map<string, number> {
  return new Map(lines.filter(([text]) => text.length >= shortest));
}

function applyBlocks(file: EditedFile, commit: number, moved: Map<string, number>): Int32Array {
  const { writers, blocks } = file;
  const last = blocks.at(-1);
  const oldLength = Math.max(writers.length, last ? last.start - 1 + last.removed.length : 0);
  const growth = blocks.reduce((sum, { added, removed }) => sum + added.length - removed.length, 0);
  const result = new Int32Array(oldLength + growth);
  let [from, to] = [0, 0];
  for (const block of blocks) {
    result.set(writers.subarray(from, block.start - 1), to);
    to += block.start - 1 - from;
    const removed = listRemoved(file, block);
    const kept = mapWriters(removed, 1);
    // To move a line by itself changes the order of things, which can be the bug.
    const movable = block.added.length > 1 ? moved : undefined;
    const added = isReformatted(block)
      ? rewrap(removed, block.added)
      : block.added.map(({ text }) => kept.get(text) ?? movable?.get(text) ?? commit);
    result.set(added, to);
    to += added.length;
    from = block.start - 1 + removed.length;
  }
  result.set(writers.subarray(from), to);
  return result;
}

/** Each new line gets the writer of its first character. */
function rewrap(removed: readonly Written[], added: readonly Line[]): number[] {
  let [at, offset] = [0, 0];
  return added.map(({ text }) => {
    for (let old = removed[at]; old && offset >= old[0].length; old = removed[++at]) {
      offset -= old[0].length;
    }
    offset += text.length;
    return removed[at]?.[1] ?? OLDER;
  });
}

/** A merge wrote only the lines that none of its parents had. */
function joinVersions(versions: readonly Int32Array[], commit: number): Int32Array {
  if (versions.length === 1 && versions[0]) return versions[0];
  const length = Math.max(...versions.map((version) => version.length));
  return Int32Array.from({ length }, (_, line) => {
    const from = versions.find((version) => version[line] !== commit);
    return from ? (from[line] ?? OLDER) : commit;
  });
}
