import type { FileRecall, ReviewState } from "@revtrace/core";
import pMap from "p-map";
import { indexPatchDigests } from "../change/patch-digests.ts";
import type { Cache } from "./cache.ts";
import { FileRecord } from "./file-record.ts";
import { NEVER_REVIEWED } from "./reuse.ts";

/**
 * For a plan: explains each cache miss from the file's other past reviews, which is too slow to do
 * in a review.
 */
export function explainRecalls(
  state: ReviewState,
  { store, repository }: Cache,
): Promise<FileRecall[]> {
  const getPatchDigest = indexPatchDigests(state);
  const explain = async (recall: FileRecall): Promise<FileRecall> => {
    if (!recall.why.startsWith(NEVER_REVIEWED)) return recall;
    const past = (await store.latestResults(repository, recall.path))
      .flatMap(({ value }) => FileRecord.safeParse(value).data ?? [])
      .filter(({ path }) => path === recall.path);
    if (past.length === 0) return recall;
    const cause = past.some(({ patch }) => patch === getPatchDigest(recall.path))
      ? "This patch was reviewed with another model, server, prompt or config."
      : "Its patch differs from those that were reviewed.";
    return { ...recall, why: recall.why.replace(NEVER_REVIEWED, cause) };
  };
  return pMap(state.recalls, explain, { concurrency: 8 });
}
