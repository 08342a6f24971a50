import { z } from "zod";
import { type ChangeRef, PullRequest, Sha } from "../change.ts";
import { countFiles, DiffText, type ForgeDiff, parseShownDiff } from "../diff/forge-diff.ts";
import { explainRefusal, isStatus, unlessMissing } from "../errors.ts";
import { readAtRest } from "../read-at-rest.ts";
import { Account, type GiteaClient, toPath } from "./client.ts";
import { type Revisions, waitForMergeBase } from "./merge-base.ts";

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
      if (pull.state === "open") {
        const reread = async () => toRevisions(await requestPull(client, ref));
        await waitForMergeBase(client, ref, toRevisions(pull), reread);
      }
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

function toRevisions(pull: PullReply): Revisions {
  return {
    base: pull.base.sha,
    head: pull.head.sha,
    mergeBase: pull.merge_base,
    fork: isFork(pull),
  };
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
