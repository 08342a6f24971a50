import { z } from "zod";
import { type ChangeRef, PullRequest, type RepositoryName, Sha } from "../change.ts";
import { countFiles, type ForgeDiff } from "../diff/forge-diff.ts";
import { explainRefusal, unlessMissing } from "../errors.ts";
import { readAtRest } from "../read-at-rest.ts";
import { checkReply, type ForgeClient } from "./client.ts";
import { ListedFile, toForgeFile } from "./diff.ts";
import { GITHUB } from "./host.ts";
import { compare, RepositoryReply, requestDiff } from "./requests.ts";

const PULL = "GET /repos/{owner}/{repo}/pulls/{pull_number}";
const MAX_LISTED_FILES = 3000;
const PAGE_SIZE = 100;

const Branch = z.object({ ref: z.string(), sha: Sha });
const PullReply = z.object({
  title: z.string(),
  body: z.string().nullable(),
  user: z.object({ login: z.string() }).nullable(),
  state: PullRequest.shape.state,
  draft: z.boolean().default(false),
  labels: z.array(z.object({ name: z.string() })),
  changed_files: z.int(),
  base: Branch.extend({ repo: RepositoryReply }),
  head: Branch.extend({ repo: RepositoryReply.nullable() }),
});
const ListedPull = PullReply.pick({ head: true, draft: true }).extend({ number: z.int() });
type PullReply = z.infer<typeof PullReply>;

/**
 * A pull request and its diff, both at one head.
 *
 * @throws InputError when it doesn't exist or the token may not read it, and otherwise ForgeError.
 */
export async function readPullRequest(
  client: ForgeClient,
  name: ChangeRef,
): Promise<{ pullRequest: PullRequest; diff: ForgeDiff }> {
  const label = `${name.owner}/${name.repo}#${name.number}`;
  return readAtRest(label, {
    request: () => requestPull(client, name),
    identify: ({ base, head }) => `${base.sha} ${head.sha}`,
    async complete(pull) {
      const pullRequest = await completePullRequest(client, name, pull);
      return { pullRequest, diff: await readDiff(client, pullRequest, pull.changed_files) };
    },
  }).catch((error: unknown) => explainRefusal(error, GITHUB, client, label));
}

export async function listOpenPulls(
  client: ForgeClient,
  { owner, repo }: RepositoryName,
  filter: { head?: string; base?: string } = {},
): Promise<z.infer<typeof ListedPull>[]> {
  const query = { owner, repo, state: "open", per_page: PAGE_SIZE, ...filter } as const;
  const listed = await client
    .paginate("GET /repos/{owner}/{repo}/pulls", query)
    .catch((error: unknown) => explainRefusal(error, GITHUB, client, `${owner}/${repo}`));
  return checkReply(z.array(ListedPull), listed, "the pull requests");
}

export async function findPullRequests(
  client: ForgeClient,
  repository: RepositoryName,
  from: string,
  branch: string,
): Promise<number[]> {
  const listed = await listOpenPulls(client, repository, {
    head: `${from.split("/")[0]}:${branch}`,
  });
  // GitHub filters by owner alone, who may have the same branch in another repository.
  return listed.flatMap(({ number, head }) =>
    head.repo && `${head.repo.owner.login}/${head.repo.name}` === from ? number : [],
  );
}

/** It goes through them all, since `commits/SHA/pulls` leaves out a fork's. */
export async function findReadyAt(
  client: ForgeClient,
  repository: RepositoryName,
  sha: string,
): Promise<number[]> {
  const listed = await listOpenPulls(client, repository);
  return listed.flatMap(({ number, head, draft }) => (head.sha === sha && !draft ? number : []));
}

const toParameters = ({ owner, repo, number }: ChangeRef) => ({ owner, repo, pull_number: number });

export async function requestPull(client: ForgeClient, name: ChangeRef): Promise<PullReply> {
  const { data } = await client.request(PULL, toParameters(name));
  return checkReply(PullReply, data, "the pull request");
}

export async function readWording(
  client: ForgeClient,
  name: ChangeRef,
): Promise<Pick<PullRequest, "title" | "description">> {
  const { title, body } = await requestPull(client, name);
  return { title, description: body ?? "" };
}

async function completePullRequest(
  client: ForgeClient,
  name: ChangeRef,
  { base, head, ...pull }: PullReply,
): Promise<PullRequest> {
  // GitHub's own spelling, which also follows a repository that was renamed.
  const [owner, repo] = [base.repo.owner.login, base.repo.name];
  const comparison = await compare(client, { owner, repo }, base.sha, head.sha).catch(
    unlessMissing,
  );
  const pullRequest: PullRequest = {
    owner,
    repo,
    number: name.number,
    url: `${client.host.webUrl}/${owner}/${repo}/pull/${name.number}`,
    title: pull.title,
    description: pull.body ?? "",
    author: pull.user?.login ?? null,
    state: pull.state,
    draft: pull.draft,
    fork: head.repo?.owner.login !== owner || head.repo.name !== repo,
    labels: pull.labels.map((label) => label.name),
    baseRef: base.ref,
    baseSha: base.sha,
    headRef: head.ref,
    headSha: head.sha,
    mergeBaseSha: comparison?.merge_base_commit.sha ?? null,
  };
  return checkReply(PullRequest, pullRequest, "the pull request");
}

async function readDiff(
  client: ForgeClient,
  pullRequest: PullRequest,
  changedFiles: number,
): Promise<ForgeDiff> {
  const parameters = toParameters(pullRequest);
  const shown = await requestDiff(client, PULL, parameters);
  // GitHub counts no files in a change that it gave up on, so an empty one is checked too.
  const isAll = (count: number): boolean => count === changedFiles && count > 0;
  if (shown && isAll(countFiles(shown)))
    return { files: shown, complete: true, shownBy: GITHUB.name };

  let pages = 0;
  const listed = await client.paginate(
    "GET /repos/{owner}/{repo}/pulls/{pull_number}/files",
    { ...parameters, per_page: PAGE_SIZE },
    ({ data }, done) => {
      if (++pages >= MAX_LISTED_FILES / PAGE_SIZE) done();
      return checkReply(z.array(ListedFile), data, "the pull request's files");
    },
  );
  const files = listed.map(toForgeFile);
  const complete = files.length < MAX_LISTED_FILES && isAll(countFiles(files));
  return { files, complete, shownBy: GITHUB.name };
}
