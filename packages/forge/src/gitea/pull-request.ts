import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import { type ChangeRef, PullRequest, Sha } from "../change.ts";
import { countFiles, DiffText, type ForgeDiff, parseShownDiff } from "../diff/forge-diff.ts";
import { explainRefusal, isStatus, unlessMissing } from "../errors.ts";
import { readAtRest } from "../read-at-rest.ts";
import { Account, type GiteaClient, toPath } from "./client.ts";

/** How long to wait, in turn, for a merge base that fits the head. */
const WAITS_MS = [250, 500, 1000, 2000, 4000, 8000];

const Repository = z.object({ id: z.int(), name: z.string(), owner: Account });
const Branch = z.object({ ref: z.string(), sha: Sha });
const PullReply = z.object({
  title: z.string(),
  body: z.string().nullable(),
  user: Account.nullable(),
  state: PullRequest.shape.state,
  draft: z.boolean().default(false),
  labels: z.array(z.object({ name: z.string() })).nullable(),
  changed_files: z.int().nullish(),
  merge_base: z.union([Sha, z.literal("")]),
  base: Branch.extend({ repo: Repository }),
  head: Branch.extend({ repo: Repository.nullable() }),
});
type PullReply = z.infer<typeof PullReply>;
const Refs = z.object({ ref: z.string(), object: z.object({ sha: Sha }) });

/** A pull request and its diff, both at one head. */
export function readPullRequest(
  client: GiteaClient,
  ref: ChangeRef,
): Promise<{ pullRequest: PullRequest; diff: ForgeDiff }> {
  const label = `${ref.owner}/${ref.repo}#${ref.number}`;
  return readAtRest(label, {
    request: () => requestPull(client, ref),
    identify: ({ merge_base, head }) => `${merge_base} ${head.sha}`,
    async complete(pull) {
      await waitForMergeBase(client, ref, pull);
      return {
        pullRequest: toPullRequest(client, ref, pull),
        diff: await readDiff(client, ref, pull),
      };
    },
  }).catch((error: unknown) => explainRefusal(error, client.names, client, label));
}

export async function requestPull(client: GiteaClient, ref: ChangeRef): Promise<PullReply> {
  const { data } = await client.request(`GET ${toPath(ref)}/pulls/${ref.number}`);
  const pull = client.checkReply(PullReply, data, "the pull request");
  if (pull.state === "open") return pull;
  // `head` goes on following the branch after the pull request is closed, and its own ref doesn't.
  const path = `${toPath(ref)}/git/refs/pull/${ref.number}/head`;
  const [own] = (await client.list(path, Refs, "its head").catch(unlessMissing)) ?? [];
  return { ...pull, head: { ...pull.head, sha: own?.object.sha ?? pull.head.sha } };
}

/**
 * After a push, Gitea names the new head at once and finds its merge base in a queue. Until then, a
 * rebased branch seems to hold the base branch's changes too. It ends when the pull request changes.
 */
async function waitForMergeBase(
  client: GiteaClient,
  ref: ChangeRef,
  pull: PullReply,
): Promise<void> {
  if (pull.state !== "open" || (await fitsHead(client, ref, pull))) return;
  // After criss-cross merges none fits, and Gitea's choice stands.
  for (const wait of WAITS_MS) {
    await sleep(wait);
    const now = await requestPull(client, ref);
    if (now.merge_base !== pull.merge_base || now.head.sha !== pull.head.sha) return;
    if (await fitsHead(client, ref, now)) return;
  }
}

/** The true merge base is in the head's history, and leaves of it just what the base branch lacks. */
async function fitsHead(client: GiteaClient, ref: ChangeRef, pull: PullReply): Promise<boolean> {
  const { merge_base: mergeBase, base, head } = pull;
  if (mergeBase === "") return true;
  async function countCommits(sha: string, not: string): Promise<number | undefined> {
    const query = { sha, not, limit: 1, stat: false, files: false, verification: false };
    const reply = await client.request(`GET ${toPath(ref)}/commits`, query).catch(unlessMissing);
    return reply && Number(reply.headers["x-total-count"] ?? 0);
  }
  const sinceBase = await countCommits(head.sha, base.sha);
  // A fork's head reaches the base repository through the same queue.
  if (sinceBase === undefined) return !isFork(pull);
  if (await countCommits(mergeBase, head.sha)) return false;
  return mergeBase === base.sha || (await countCommits(head.sha, mergeBase)) === sinceBase;
}

/** Any reader can also push a pull request that has no branch, straight to its ref. */
function isFork({ base, head }: Pick<PullReply, "base" | "head">): boolean {
  return head.repo?.id !== base.repo.id || head.ref.startsWith("refs/pull/");
}

function toPullRequest(
  client: GiteaClient,
  { number }: ChangeRef,
  { base, head, ...pull }: PullReply,
): PullRequest {
  // Gitea's own spelling, which also follows a repository that was renamed.
  const [owner, repo] = [base.repo.owner.login, base.repo.name];
  const pullRequest: PullRequest = {
    owner,
    repo,
    number,
    url: `${client.host.webUrl}/${owner}/${repo}/pulls/${number}`,
    title: pull.title,
    description: pull.body ?? "",
    author: pull.user?.login ?? null,
    state: pull.state,
    draft: pull.draft,
    fork: isFork({ base, head }),
    labels: pull.labels?.map(({ name }) => name) ?? [],
    baseRef: base.ref,
    baseSha: base.sha,
    headRef: head.ref,
    headSha: head.sha,
    mergeBaseSha: pull.merge_base || null,
  };
  return client.checkReply(PullRequest, pullRequest, "the pull request");
}

/** Gitea's list of files has no hunks, so what its diff lacks is left to git or the trees. */
async function readDiff(client: GiteaClient, ref: ChangeRef, pull: PullReply): Promise<ForgeDiff> {
  const shownBy = client.names.name;
  try {
    const { data } = await client.request(`GET ${toPath(ref)}/pulls/${ref.number}.diff`);
    const text = data instanceof ArrayBuffer ? Buffer.from(data).toString() : data;
    const files = parseShownDiff(client.checkReply(DiffText, text, "a diff"));
    // The diff is streamed, so a failure halfway looks like its end.
    return {
      files,
      complete: files.length > 0 && countFiles(files) === pull.changed_files,
      shownBy,
    };
  } catch (error) {
    if (!isStatus(error, 500)) throw error;
    return { files: [], complete: false, shownBy };
  }
}
