import type { FileDiff } from "@revtrace/core";
import { listLines, type Part } from "@revtrace/core/internal";
import { renderFileHeading, renderLine } from "../change/render-diff.ts";
import type { SharedTerms } from "../context/shared-terms.ts";
import { findTerms } from "../context/terms.ts";
import type { TokenLimits } from "../runtime/budget/token-limits.ts";
import { memoized } from "../shared/memoized.ts";
import { countTokens } from "../shared/tokens.ts";
import type { FileMaterial } from "./material.ts";
import { sliceFile } from "./split.ts";

interface Mention {
  file: FileDiff;
  /** Counted through the file's diff. */
  line: number;
  weight: number;
}

/** A setting's name is often on the line before its value. */
const LINES_AROUND = 1;
/** The weight of a rare term that an edit removed. Its lines may use the whole excerpt budget. */
const HEAVY_WEIGHT = 100;
/** For the lines of all other terms. */
const TOKENS_PER_FILE = 250;
const LINES_WITHOUT_TERM = 30;
const LONGEST_LINE = 2000;

const linesOf = memoized(listLines);

export function computeExcerptTokens({ asideTokens, unitTokens }: TokenLimits): number {
  return Math.floor(Math.min(asideTokens, unitTokens / 4));
}

/** What the files outside a unit say about its names and literals, as far as there is room. */
export function chooseExcerpts(
  parts: readonly Part[],
  neighbours: SharedTerms,
  materials: ReadonlyMap<string, FileMaterial>,
  limits: TokenLimits,
): Part[] {
  const own = new Set(parts.map(({ path }) => path));
  const mentions = [...own]
    .flatMap((path) => [...(neighbours.get(path) ?? [])])
    .flatMap(([other, terms]) => {
      const file = materials.get(other)?.shown;
      return file && !own.has(other) ? findMentions(file, terms) : [];
    })
    .sort((a, b) => b.weight - a.weight);

  const most = computeExcerptTokens(limits);
  const left = { lost: most, shared: TOKENS_PER_FILE * own.size };
  const chosen = new Map<FileDiff, Set<number>>();
  for (const { file, line, weight } of mentions) {
    const isLost = weight >= HEAVY_WEIGHT;
    const shown = chosen.get(file) ?? new Set<number>();
    const allowed = isLost ? left.lost : Math.min(left.lost, left.shared);
    const added = listLinesAround(file, line).filter(({ at }) => !shown.has(at));
    const heading = shown.size === 0 ? [renderFileHeading(file)] : [];
    const tokens = countTokens([...heading, ...added.map(({ text }) => text)].join("\n"));
    if (added.length === 0 || tokens > allowed) continue;
    left.lost -= tokens;
    if (!isLost) left.shared -= tokens;
    for (const { at } of added) shown.add(at);
    chosen.set(file, shown);
  }
  return [...chosen].flatMap(([{ path }, lines]) => toParts(path, lines));
}

/** Each file's excerpts as one diff. */
export function sliceExcerpts(
  excerpts: readonly Part[],
  materials: ReadonlyMap<string, FileMaterial>,
): Pick<FileMaterial, "file" | "shown">[] {
  return [...Map.groupBy(excerpts, ({ path }) => path)].flatMap(([path, parts]) => {
    const material = materials.get(path);
    if (!material) return [];
    const hunks = parts.flatMap((part) => sliceFile(material.shown, part).hunks);
    return { file: material.file, shown: { ...material.shown, hunks } };
  });
}

function findMentions(file: FileDiff, terms: ReadonlyMap<string, number>): Mention[] {
  const uses = findTerms(file);
  const mentions = [...terms].flatMap(([term, weight]) =>
    (uses.get(term)?.lines ?? []).map((line, nth) => ({ file, line, weight: weight / (nth + 1) })),
  );
  if ([...terms.keys()].every((term) => uses.has(term))) return mentions;
  // An earlier push removed a term from this file, so its replacement may be on any changed line.
  const changed = linesOf(file).flatMap(({ kind }, line) => (kind === "context" ? [] : line));
  const first = changed.slice(0, LINES_WITHOUT_TERM);
  return [...mentions, ...first.map((line, nth) => ({ file, line, weight: 8 / (nth + 1) }))];
}

function listLinesAround(file: FileDiff, line: number): { at: number; text: string }[] {
  const from = Math.max(line - LINES_AROUND, 0);
  return linesOf(file)
    .slice(from, line + LINES_AROUND + 1)
    .flatMap((each, offset) =>
      each.text.length > LONGEST_LINE ? [] : { at: from + offset, text: renderLine(each) },
    );
}

/** One part for each run of consecutive lines. */
function toParts(path: string, lines: ReadonlySet<number>): Part[] {
  const sorted = [...lines].sort((a, b) => a - b);
  const runs = [...Map.groupBy(sorted, (line, at) => line - at).values()];
  return runs.map(({ 0: from = 0, length }) => ({ path, from, to: from + length }));
}
