import type { FileDiff, ReviewState } from "@revtrace/core";
import { patchDigestsOf } from "../../change/patch-digests.ts";
import type { Cache } from "../../reuse/cache.ts";
import { recordKeyOf } from "../../reuse/file-record.ts";
import { contextBudgetOf } from "../../units/context-budget.ts";
import type { RunContext } from "../run.ts";

/** In a quick plan, `sketched` holds the files that get no analysis, related code or hint. */
export type PlanState = ReviewState & { sketched?: ReadonlySet<string> | undefined };

/** Past either, parsing all of the code would keep a plan waiting for seconds. */
const MOST_EXACT_LINES = 2000;
const MOST_EXACT_FILES = 100;

/**
 * The files of a large change that a quick plan only sizes up. It leaves out those whose patch is
 * remembered, since only their real context and analysis tell whether they would be reused.
 */
export async function filesToSketch(
  state: ReviewState,
  cache: Cache | undefined,
): Promise<string[]> {
  const toRead = state.coverage.filter(({ coverage }) => coverage === "reviewed");
  const lines = toRead.reduce((sum, { additions, deletions }) => sum + additions + deletions, 0);
  if (lines <= MOST_EXACT_LINES && toRead.length <= MOST_EXACT_FILES) return [];
  const paths = toRead.map(({ path }) => path);
  if (!cache) return paths;
  const patchOf = patchDigestsOf(state);
  const keyOf = (path: string): string => recordKeyOf(patchOf(path), cache);
  const remembered = await cache.store.getResults(cache.repository, paths.map(keyOf));
  return paths.filter((path) => !remembered.has(keyOf(path)));
}

/** What a quick plan counts for related code that it did not look for: the most there could be. */
export function assumeContextTokens(
  file: FileDiff,
  { sketched }: PlanState,
  { services, run }: RunContext,
): number {
  if (!sketched?.has(file.path) || !services.workspace || !services.context || !run.models)
    return 0;
  return contextBudgetOf(file, run.models.limits);
}
