import type { FileDiff } from "@revtrace/core";
import type { TokenLimits } from "../runtime/token-limits.ts";

/** A file's context may take this much, plus as much as its own diff, up to the limit. */
const LEAST_CONTEXT_TOKENS = 500;
const MOST_CONTEXT_TOKENS = 4000;
const CHARS_PER_TOKEN = 4;

export function computeContextBudget({ hunks }: FileDiff, { unitTokens }: TokenLimits): number {
  const chars = hunks.reduce(
    (sum, { lines }) => lines.reduce((n, { text }) => n + text.length + 2, sum),
    0,
  );
  return Math.floor(
    Math.min(LEAST_CONTEXT_TOKENS + chars / CHARS_PER_TOKEN, MOST_CONTEXT_TOKENS, unitTokens / 4),
  );
}
