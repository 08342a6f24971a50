import type { FileDiff, ReviewState } from "@revtrace/core";
import { indexPatchDigests } from "../../change/patch-digests.ts";
import type { Cache } from "../../reuse/cache.ts";
import { readFileRecords } from "../../reuse/file-record.ts";
import { computeContextBudget } from "../../runtime/budget/token-limits.ts";
import type { Resources } from "../run.ts";

/** In a quick plan, `unparsed` holds the files that get no analysis, related code or hint. */
export type PlanState = ReviewState & { unparsed?: ReadonlySet<string> | undefined };

/** Past either, parsing all of the code would keep a plan waiting for seconds. */
const MOST_EXACT_LINES = 2000;
const MOST_EXACT_FILES = 100;

/**
 * The files of a large change that a quick plan estimates without parsing. Files with a cached
 * review are left out, since only parsing shows whether that review would be reused.
 */
export async function chooseUnparsedFiles(
  state: ReviewState,
  cache: Cache | undefined,
): Promise<string[]> {
  const toRead = state.coverage.filter(({ coverage }) => coverage === "reviewed");
  const lines = toRead.reduce((sum, { additions, deletions }) => sum + additions + deletions, 0);
  if (lines <= MOST_EXACT_LINES && toRead.length <= MOST_EXACT_FILES) return [];
  const paths = toRead.map(({ path }) => path);
  if (!cache) return paths;
  const remembered = await readFileRecords(paths, indexPatchDigests(state), cache);
  return paths.filter((path) => !remembered.has(path));
}

/** What a quick plan counts for related code that it did not look for: the most there could be. */
export function assumeContextTokens(
  file: FileDiff,
  { unparsed }: PlanState,
  { services, run }: Resources,
): number {
  if (!unparsed?.has(file.path) || !services.workspace || !services.context || !run.models)
    return 0;
  return computeContextBudget(file, run.models.limits);
}
