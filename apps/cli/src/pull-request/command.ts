import { type FileDiff, InputError } from "@revtrace/core";
import { createForgeClient, type ForgeClient, parsePullRequestUrl } from "@revtrace/forge";
import type { Repository } from "@revtrace/workspace";
import type { Surroundings } from "../review/read-change.ts";
import type { ReviewFlags, RunRequest } from "../review/request.ts";
import { type StateOptions, stateFolder } from "../state.ts";
import { say, warn } from "../stderr.ts";
import { checksIn, openCommits, workspaceOf } from "./commits.ts";
import { type ForgeChange, openPullRequest } from "./open-change.ts";
import { demandToken, notPosted, type Post, poster, readEarlier } from "./posting.ts";
import type { ForgeSource } from "./source.ts";

const connect = (): ForgeClient => createForgeClient({ env: process.env, onWait: say });

/** The change that `--pr` names. */
export async function openNamed(
  url: string,
  flags: ReviewFlags,
  clone: Repository | undefined,
): Promise<ForgeChange> {
  const client = connect();
  const name = parsePullRequestUrl(url, client.host);
  if (flags.post) demandToken(client);
  say(`Reading ${name.owner}/${name.repo}#${name.number} from ${client.host.webUrl}.`);
  return openPullRequest(name, { client, clone, stateFolder: stateFolder(flags, clone) }, flags);
}

/** A stored run is no authority on where the token goes. */
function reconnect({ apiUrl }: ForgeSource): ForgeClient {
  const client = connect();
  if (client.host.apiUrl === apiUrl) return client;
  throw new InputError(
    `This run is of a change on ${apiUrl}. If you trust that host, set GITHUB_API_URL to it.`,
  );
}

/** The repository at the commits that an interrupted run saw, wherever its branches are now. */
export async function reopenOnForge(
  source: ForgeSource,
  { checks }: RunRequest,
  files: readonly FileDiff[],
  options: StateOptions,
  clone: Repository | undefined,
): Promise<Surroundings & Disposable> {
  const client = reconnect(source);
  const checksFor = checks ? await checksIn(clone, source) : undefined;
  const access = { client, clone, stateFolder: stateFolder(options, clone) };
  const commits = await openCommits(source, access);
  if ("warning" in commits) warn(commits.warning);
  const changed = files.map(({ path }) => path);
  const workspace = workspaceOf(commits, source, client, changed);
  return { workspace, checksWith: checksFor?.(commits), [Symbol.dispose]: commits[Symbol.dispose] };
}

/** For a run that began with `--post`. Posting a review again adds nothing to it. */
export function resumedPoster(source: ForgeSource | undefined): Post | undefined {
  if (!source || source.number === null || source.postAsOf === null) return undefined;
  const { owner, repo, number, revisions, postAsOf } = source;
  const client = reconnect(source);
  demandToken(client);
  const pullRequest = { owner, repo, number, headSha: revisions.head };
  return async (detail) => {
    const posted = await readEarlier(client, pullRequest, {});
    if (typeof posted === "string") return notPosted("failed", posted);
    if ((posted.summary?.state?.startedAt ?? 0) > postAsOf) {
      return notPosted("superseded", "A newer run has posted its own summary.");
    }
    return poster(client, pullRequest, { ...posted, readAt: postAsOf }, {})(detail);
  };
}
