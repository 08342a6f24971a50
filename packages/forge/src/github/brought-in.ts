// Which pull requests a push or a merge group brings to a branch. Only GitHub's own records count:
// an author writes a commit's message, and could name any pull request there.
import { InputError } from "@revtrace/core";
import { z } from "zod";
import { type MergeGroup, type Push, type RepositoryName, Sha } from "../change.ts";
import { explainRefusal, unlessMissing } from "../errors.ts";
import { checkReply, type ForgeClient } from "./client.ts";
import { GITHUB } from "./host.ts";
import { listOpenPulls } from "./pull-request.ts";
import { COMPARE, compare } from "./requests.ts";

/** Each costs a request. */
const MAX_COMMITS_ASKED = 100;
const QUEUE_REF = /^(?:refs\/heads\/)?gh-readonly-queue\/(.+)\/pr-([1-9]\d*)(?:-[\da-f]+)?$/;

const Commit = z.object({ sha: Sha, parents: z.array(z.object({ sha: Sha })).default([]) });
const Commits = z.object({ commits: z.array(Commit).default([]) });
const Refs = z.array(z.object({ ref: z.string(), object: z.object({ sha: Sha }) }));
const PullsOfCommit = z.array(
  z.object({
    number: z.int(),
    merged_at: z.string().nullish(),
    base: z.object({ ref: z.string() }),
  }),
);

const toBranch = (ref: string): string => ref.replace(/^refs\/heads\//, "");

function parseQueueRef(ref = ""): { branch: string; number: number } | undefined {
  const [, branch, number] = QUEUE_REF.exec(ref) ?? [];
  return branch ? { branch, number: Number(number) } : undefined;
}

/** The commits that were made on the branch itself, newest first. GitHub lists 250 at most. */
async function listFirstParents(
  client: ForgeClient,
  { owner, repo }: RepositoryName,
  base: string,
  head: string,
): Promise<z.infer<typeof Commit>[]> {
  const { data } = await client.request(COMPARE, { owner, repo, basehead: `${base}...${head}` });
  const { commits } = checkReply(Commits, data, "a comparison");
  const unvisited = new Map(commits.map((commit) => [commit.sha, commit]));
  const line = [unvisited.get(head) ?? { sha: head, parents: [] }];
  for (const { sha, parents } of line) {
    unvisited.delete(sha);
    const parent = unvisited.get(parents[0]?.sha ?? "");
    if (parent) line.push(parent);
  }
  return line;
}

/** The pull requests that were merged into a push's branch since `base`, in any of the three ways. */
export async function findMergedPulls(
  client: ForgeClient,
  push: Push,
  base: string,
): Promise<number[]> {
  const { owner, repo, after, ref } = push;
  const commits = await listFirstParents(client, push, base, after);
  const numbers = new Set<number>();
  for (const { sha } of commits.slice(0, MAX_COMMITS_ASKED)) {
    const route = "GET /repos/{owner}/{repo}/commits/{commit_sha}/pulls";
    const listed = await client.paginate(route, { owner, repo, commit_sha: sha, per_page: 100 });
    for (const pull of checkReply(PullsOfCommit, listed, "a commit's pull requests")) {
      if (pull.merged_at && pull.base.ref === toBranch(ref)) numbers.add(pull.number);
    }
  }
  return [...numbers];
}

function findTarget({ baseRef, headRef }: MergeGroup): string {
  const branch = baseRef ? toBranch(baseRef) : parseQueueRef(headRef)?.branch;
  if (branch) return branch;
  throw new InputError("The merge group doesn't say which branch it is for.");
}

/**
 * What merging the group would push. Its own base may be the entry ahead of it, which a queue can
 * merge on this group's result alone, and whose config is not yet the branch's.
 */
export async function findGroupPush(client: ForgeClient, group: MergeGroup): Promise<Push> {
  const { owner, repo, headSha, baseSha = headSha } = group;
  const branch = findTarget(group);
  const { merge_base_commit } = await compare(client, group, branch, baseSha).catch(
    (error: unknown) => explainRefusal(error, GITHUB, client, `${owner}/${repo}`),
  );
  return { owner, repo, before: merge_base_commit.sha, after: headSha, ref: branch };
}

/** The group's own pull request, and those ahead of it that are not yet in `base`. */
export async function findQueuedPulls(
  client: ForgeClient,
  group: MergeGroup,
  base: string,
): Promise<number[]> {
  const { owner, repo, headSha, headRef } = group;
  const branch = findTarget(group);
  // `commits/SHA/pulls` knows nothing of a queue's commits, but each entry has a branch.
  const route = "GET /repos/{owner}/{repo}/git/matching-refs/heads/gh-readonly-queue/";
  const [commits, reply] = await Promise.all([
    listFirstParents(client, group, base, headSha),
    client.request(route, { owner, repo }).catch(unlessMissing),
  ]);
  const refs = checkReply(Refs, reply?.data ?? [], "the queue's branches");
  const entries = new Map<string, number>();
  for (const { ref, object } of [...refs, { ref: headRef, object: { sha: headSha } }]) {
    const entry = parseQueueRef(ref);
    if (entry?.branch === branch) entries.set(object.sha, entry.number);
  }

  // An entry's branch may be deleted by now. Its merge commit still has the pull request's head.
  const mergedHeads = commits.flatMap(({ sha, parents }) =>
    entries.has(sha) ? [] : (parents[1]?.sha ?? []),
  );
  const open = mergedHeads.length > 0 ? await listOpenPulls(client, group, { base: branch }) : [];
  const byHead = Map.groupBy(open, ({ head }) => head.sha);
  const unnamed = mergedHeads.flatMap((sha) => {
    const [only, another] = byHead.get(sha) ?? [];
    return only && !another ? only.number : [];
  });
  return [...new Set([...commits.flatMap(({ sha }) => entries.get(sha) ?? []), ...unnamed])];
}
