import type { DiffLine, FileDiff, Hunk } from "@revtrace/core";
import { parseJson } from "@revtrace/core/internal";
import { diffArrays } from "diff";
import { makeHunk } from "../make-hunk.ts";
import { type Container, decodeSource, scanLine } from "./scan.ts";

const SECTION = "a notebook: its cells' source, decoded from JSON, without their outputs";
const CONTEXT_LINES = 10;
/** Finding more edits than this is slow, so the hunk then counts as rewritten. */
const MOST_EDITS = 2000;
/** Notebook, cells, cell, source. */
const SOURCE_DEPTH = 4;

interface SourceLine {
  text: string;
  /** The line of the JSON that holds it. */
  from: DiffLine;
  /** The same for the lines of one cell's source. */
  block: object;
}

/**
 * What a notebook's diff does to its cells' source, under the line numbers of the JSON. `head` is
 * the whole file, if known. Undefined when it can't be read as a notebook.
 */
export function diffNotebookSource(file: FileDiff, head: string | null): Hunk[] | undefined {
  const starts =
    head === null ? file.hunks.map(guessOpenContainers) : findOpenContainers(file, head);
  const hunks: Hunk[][] = [];
  for (const [at, { lines }] of file.hunks.entries()) {
    const open = starts[at];
    const before = open && readSide(lines, "added", open);
    const after = open && readSide(lines, "deleted", open);
    if (!before || !after) return undefined;
    hunks.push(compareSources(before, after));
  }
  return hunks.flat().map((hunk, at) => (at === 0 ? { ...hunk, section: SECTION } : hunk));
}

/** What is open where each hunk starts; nothing for a file that is not a whole notebook. */
function findOpenContainers({ hunks }: FileDiff, head: string): Container[][] {
  if (!hasCells(head)) return [];
  const lines = head.split("\n");
  const open: Container[] = [];
  let scanned = 0;
  return hunks.map(({ newStart }) => {
    for (; scanned < newStart - 1; scanned++) scanLine(lines[scanned] ?? "", open);
    return structuredClone(open);
  });
}

function hasCells(text: string): boolean {
  return Array.isArray(Object(parseJson(text.trimStart())).cells);
}

/**
 * Guesses the JSON nesting from the old lines' indentation, which the change's author can't
 * manipulate.
 */
function guessOpenContainers({ oldStart, newStart, lines }: Hunk): Container[] | undefined {
  if (oldStart <= 1 && newStart <= 1) return [];
  const old = lines.filter(({ kind }) => kind !== "added");
  const texts = (old.length > 0 ? old : lines).map(({ text }) => text);
  const indents = texts.map((text) => text.length - text.trimStart().length);
  const step = indents.reduce(
    (least, indent, at) => Math.min(least, Math.abs(indent - (indents[at - 1] ?? indent)) || least),
    Number.POSITIVE_INFINITY,
  );
  const [first = "", indent = 0] = [texts[0]?.trimStart(), indents[0]];
  if (indent === 0) return undefined;
  const depth = Number.isFinite(step)
    ? indent / step + Number(/^[\]}]/.test(first))
    : guessFlatDepth(texts, indent);
  if (!Number.isInteger(depth)) return undefined;
  return Array.from({ length: depth }, () => ({ kind: "unknown" }));
}

/** Editors indent by 1, 2 or 4, so source stands at 4, 8 or 16, and outputs between or beyond. */
function guessFlatDepth(texts: readonly string[], indent: number): number {
  if (texts.some((text) => /^\s*"(?:source|cell_type)":/.test(text))) return SOURCE_DEPTH - 1;
  return indent <= 4 || indent === 8 || indent === 16 ? SOURCE_DEPTH : SOURCE_DEPTH + 1;
}

function readSide(
  lines: readonly DiffLine[],
  without: DiffLine["kind"],
  start: Container[],
): SourceLine[] | undefined {
  const open = structuredClone(start);
  const found: SourceLine[] = [];
  for (const from of lines) {
    if (from.kind === without) continue;
    const strings = scanLine(from.text, open);
    if (!strings) return undefined;
    for (const { role, start, end, container } of strings) {
      const json = from.text.slice(start, end);
      if (role === "cell_type") found.push({ text: `"cell_type": ${json}`, from, block: {} });
      if (role !== "source") continue;
      for (const text of decodeSource(json)) found.push({ text, from, block: container });
    }
  }
  return found;
}

/** Git's diff won't do: a comma changes a line of JSON, and one line may hold a whole notebook. */
function compareSources(before: SourceLine[], after: SourceLine[]): Hunk[] {
  const [oldTexts, newTexts] = [before.map(({ text }) => text), after.map(({ text }) => text)];
  const changes = diffArrays(oldTexts, newTexts, { maxEditLength: MOST_EDITS }) ?? [
    { added: false, removed: true, value: oldTexts },
    { added: true, removed: false, value: newTexts },
  ];
  const [olds, news] = [before.values(), after.values()];
  const pairs = changes.flatMap(({ added, removed, value }) =>
    value.map((text) => ({
      text,
      was: added ? undefined : olds.next().value,
      is: removed ? undefined : news.next().value,
    })),
  );
  // A deleted line belongs with the lines of its cell that remain.
  const newBlocks = new Map(
    pairs.flatMap(({ was, is }) => (was && is ? [[was.block, is.block]] : [])),
  );
  const byBlock = Map.groupBy(
    pairs,
    ({ was, is }) => is?.block ?? (was && (newBlocks.get(was.block) ?? was.block)),
  );
  return [...byBlock.values()].flatMap((block) =>
    cutIntoHunks(
      block.map(({ text, was, is }) => ({
        kind: was && is ? "context" : was ? "deleted" : "added",
        text,
        oldLine: was?.from.oldLine ?? null,
        newLine: is?.from.newLine ?? null,
      })),
    ),
  );
}

function cutIntoHunks(lines: readonly DiffLine[]): Hunk[] {
  const isNearChange = (at: number): boolean =>
    lines
      .slice(Math.max(at - CONTEXT_LINES, 0), at + CONTEXT_LINES + 1)
      .some(({ kind }) => kind !== "context");
  const kept = [...lines.entries()].filter(([at]) => isNearChange(at));
  return [...Map.groupBy(kept, ([at], position) => at - position).values()].map((run) =>
    makeHunk(run.map(([, line]) => line)),
  );
}
