import type { FileDiff, Snippet } from "@revtrace/core";
import { listLines } from "@revtrace/core/internal";

/**
 * Each file's snippets are chosen alone, so they may hold lines that the unit's diffs or an earlier
 * snippet show. Those are cut from a snippet's ends; a gap in its middle would cost a new heading.
 */
export function dropRepeatedLines(
  snippets: readonly Snippet[],
  shown: readonly FileDiff[],
): Snippet[] {
  if (snippets.length === 0) return [];
  const seen = new Map(
    shown.map((file) => [file.path, new Set(listLines(file).map(({ newLine }) => newLine))]),
  );
  return snippets.flatMap(({ path, startLine, text }) => {
    const numbers = seen.get(path) ?? new Set();
    const lines = text.split("\n");
    const isNew = (_: string, at: number): boolean => !numbers.has(startLine + at);
    const [first, last] = [lines.findIndex(isNew), lines.findLastIndex(isNew)];
    if (first < 0) return [];
    for (let at = first; at <= last; at++) numbers.add(startLine + at);
    seen.set(path, numbers);
    return { path, startLine: startLine + first, text: lines.slice(first, last + 1).join("\n") };
  });
}
