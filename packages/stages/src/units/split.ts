import type { ContextSnippet, FileDiff, Hunk } from "@revtrace/core";
import type { Part } from "@revtrace/core/internal";
import {
  renderFileHeading,
  renderHunkHeading,
  renderLine,
  renderSnippets,
} from "../change/render-diff.ts";
import type { TokenLimits } from "../runtime/budget/token-limits.ts";
import { countTokens } from "../shared/tokens.ts";

export type SizedPart = Part & { tokens: number };

export interface SplitFile {
  parts: SizedPart[];
  /** The number of a changed line that no prompt can hold. */
  overlongLine: number | undefined;
}

/** No tokenizer gets more characters than this into a token, on average. */
const MOST_CHARS_PER_TOKEN = 10;

/** Splits a large file between hunks, and a large hunk between lines. Its first part keeps `reserved` tokens free. */
export function splitFile(
  file: FileDiff,
  limits: Pick<TokenLimits, "unitTokens" | "maxDiffTokens">,
  snippets: readonly ContextSnippet[] = [],
  reserved = 0,
): SplitFile {
  const measureTokens = (text: string): number =>
    text.length > limits.maxDiffTokens * MOST_CHARS_PER_TOKEN
      ? Number.POSITIVE_INFINITY
      : countTokens(text) + 1;
  const fileTokens = measureTokens(renderFileHeading(file));
  const parts: SizedPart[] = [];
  let overlongLine: number | undefined;
  let part: SizedPart = { path: file.path, from: 0, to: 0, tokens: fileTokens };
  const startPart = (from: number, tokens: number): void => {
    if (part.to > part.from) parts.push(part);
    part = { path: file.path, from, to: from, tokens };
  };

  const snippetsByHunk = Map.groupBy(snippets, (snippet) => snippet.hunk);
  for (const [at, hunk] of file.hunks.entries()) {
    const ofHunk = snippetsByHunk.get(at) ?? [];
    const contextTokens = countTokens(renderSnippets(ofHunk)) + (at === 0 ? reserved : 0);
    const headingTokens = measureTokens(renderHunkHeading(hunk));
    const sizes = hunk.lines.map((line) => measureTokens(renderLine(line)));
    const hunkTokens = sizes.reduce((sum, size) => sum + size, headingTokens + contextTokens);
    if (part.tokens + hunkTokens > limits.unitTokens) startPart(part.to, fileTokens);
    part.tokens += headingTokens + contextTokens;

    const headings = fileTokens + headingTokens;
    for (const [index, line] of hunk.lines.entries()) {
      const size = sizes[index] ?? 0;
      if (headings + size > limits.maxDiffTokens) {
        if (line.kind !== "context") overlongLine ??= line.newLine ?? line.oldLine ?? 0;
        startPart(part.to + 1, headings);
        continue;
      }
      if (part.tokens + size > limits.unitTokens) startPart(part.to, headings);
      part.tokens += size;
      part.to += 1;
    }
  }
  if (file.hunks.length === 0) part.tokens += countTokens(renderSnippets(snippets));
  if (part.to > part.from || file.hunks.length === 0) parts.push(part);
  return { parts, overlongLine };
}

/** The file with only the lines of one part. */
export function sliceFile(file: FileDiff, { from, to }: Part): FileDiff {
  let offset = 0;
  const hunks: Hunk[] = [];
  for (const hunk of file.hunks) {
    if (offset >= to) break;
    const [start, end] = [Math.max(from - offset, 0), Math.min(to - offset, hunk.lines.length)];
    if (start < end) hunks.push({ ...hunk, lines: hunk.lines.slice(start, end) });
    offset += hunk.lines.length;
  }
  return { ...file, hunks };
}

/** The snippets of the hunks that begin in the part. */
export function selectPartSnippets(
  file: FileDiff,
  { from, to }: Part,
  snippets: readonly ContextSnippet[],
): ContextSnippet[] {
  if (snippets.length === 0 || file.hunks.length === 0) return [...snippets];
  let offset = 0;
  const beginsHere = file.hunks.map(({ lines }) => {
    const start = offset;
    offset += lines.length;
    return start >= from && start < to;
  });
  return snippets.filter((snippet) => beginsHere[snippet.hunk]);
}
