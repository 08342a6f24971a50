import { z } from "zod";
import { type ChangeRef, type PullRequest, Sha } from "../change.ts";
import type { ForgeDiff } from "../diff/forge-diff.ts";
import { explainRefusal, ForgeError } from "../errors.ts";
import type { ForgeHost } from "../host.ts";
import { readAtRest } from "../read-at-rest.ts";
import { Account, type GitLabClient, toProject } from "./client.ts";
import { readDiff } from "./diff.ts";
import { GITLAB } from "./host.ts";

/** `base_sha` is the merge base, and `start_sha` the target branch's tip when the diff was made. */
const DiffRefs = z.object({ base_sha: Sha, start_sha: Sha, head_sha: Sha });
export type DiffRefs = z.infer<typeof DiffRefs>;

const MergeRequest = z.object({
  title: z.string(),
  description: z.string().nullish(),
  author: Account.nullish(),
  state: z.string(),
  draft: z.boolean().default(false),
  labels: z.array(z.string()).default([]),
  source_branch: z.string(),
  target_branch: z.string(),
  source_project_id: z.int().nullish(),
  target_project_id: z.int(),
  sha: Sha.nullish(),
  /** Such as "12", or "1000+" when the list of files is cut. */
  changes_count: z.string().nullish(),
  diff_refs: DiffRefs.nullable().catch(null),
});
type MergeRequest = z.infer<typeof MergeRequest> & { diff_refs: DiffRefs };

/** A minute in all. */
const WAITS_IN_SECONDS = [1, 1, 2, 4, 7, 15, 30];

const toLabel = (ref: ChangeRef): string => `${toProject(ref)}!${ref.number}`;

export function toPageUrl({ webUrl }: ForgeHost, ref: ChangeRef): string {
  return `${webUrl}/${toProject(ref)}/-/merge_requests/${ref.number}`;
}

/** A merge request and its diff, both at one head. */
export function readMergeRequest(
  client: GitLabClient,
  ref: ChangeRef,
): Promise<{ pullRequest: PullRequest; diff: ForgeDiff }> {
  return readAtRest(toLabel(ref), {
    request: () => requestPrepared(client, ref),
    identify: ({ diff_refs }) => `${diff_refs.base_sha} ${diff_refs.head_sha}`,
    complete: async (request) => ({
      pullRequest: toPullRequest(client.host, ref, request),
      diff: await readDiff(client, ref, request.changes_count),
    }),
  }).catch((error: unknown) => explainRefusal(error, GITLAB, client, toLabel(ref)));
}

/** GitLab works a diff out in the background, so just after a push it has none, or the last one. */
export async function requestPrepared(client: GitLabClient, ref: ChangeRef): Promise<MergeRequest> {
  for (let waits = 0; ; waits++) {
    const { diff_refs, ...request } = await client.call(MergeRequest, "the merge request", (api) =>
      api.mergeRequests.show(toProject(ref), ref.number),
    );
    if (diff_refs && diff_refs.head_sha === request.sha) return { ...request, diff_refs };
    const seconds = WAITS_IN_SECONDS[waits];
    if (seconds === undefined) {
      throw new ForgeError(
        "bad_reply",
        `GitLab has no diff for the head of ${toLabel(ref)}. Try again when its page shows the changes.`,
      );
    }
    await client.sleep(seconds);
  }
}

function toPullRequest(host: ForgeHost, ref: ChangeRef, request: MergeRequest): PullRequest {
  const { base_sha, start_sha, head_sha } = request.diff_refs;
  return {
    owner: ref.owner,
    repo: ref.repo,
    number: ref.number,
    url: toPageUrl(host, ref),
    title: request.title,
    description: request.description ?? "",
    author: request.author?.username ?? null,
    state: request.state === "opened" ? "open" : "closed",
    draft: request.draft,
    fork: request.source_project_id !== request.target_project_id,
    labels: request.labels,
    baseRef: request.target_branch,
    baseSha: start_sha,
    headRef: request.source_branch,
    headSha: head_sha,
    mergeBaseSha: base_sha,
  };
}
