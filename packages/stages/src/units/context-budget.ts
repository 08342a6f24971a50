import type { FileDiff } from "@revtrace/core";
import { panelOf, type Run } from "../review/run.ts";
import type { Room } from "../runtime/token-limits.ts";

/** A file's context may take this much, plus as much as its own diff, up to the limit. */
const LEAST_CONTEXT_TOKENS = 500;
const MOST_CONTEXT_TOKENS = 4000;
const CHARS_PER_TOKEN = 4;

export function contextBudgetOf({ hunks }: FileDiff, { unitTokens }: Room): number {
  const chars = hunks.reduce(
    (sum, { lines }) => lines.reduce((n, { text }) => n + text.length + 2, sum),
    0,
  );
  return Math.floor(
    Math.min(LEAST_CONTEXT_TOKENS + chars / CHARS_PER_TOKEN, MOST_CONTEXT_TOKENS, unitTokens / 4),
  );
}

/** What a quick plan counts for related code that it did not look for: the most there could be. */
export function assumedContextOf(file: FileDiff, run: Run): number {
  const isAssumed = run.sketched.has(file.path) && run.workspace && run.context;
  return isAssumed ? contextBudgetOf(file, panelOf(run).room) : 0;
}
