import type { RepositoryName } from "../change.ts";
import { ForgeError, unlessMissing } from "../errors.ts";
import { type GiteaClient, toPath } from "./client.ts";

const WAITS_SECONDS = [0.25, 0.25, 0.5, 1, 1, 2, 2, 4, 4, 8, 8];

export interface Revisions {
  base: string;
  head: string;
  /** Empty when the branches have none. */
  mergeBase: string;
  fork: boolean;
}

/** An `older` one is in both histories, so its diff leaves nothing out. */
type Fit = "exact" | "older" | "wrong";

/**
 * After a push, Gitea names the new head at once and finds its merge base in a queue. Until then, a
 * rebased branch seems to hold the base branch's changes too. It also ends when the revisions change.
 */
export async function waitForMergeBase(
  client: GiteaClient,
  repository: RepositoryName,
  revisions: Revisions,
  reread: () => Promise<Revisions>,
): Promise<void> {
  let fit = await judgeMergeBase(client, repository, revisions);
  for (const seconds of WAITS_SECONDS) {
    if (fit === "exact") return;
    await client.sleep(seconds);
    const now = await reread();
    if (now.mergeBase !== revisions.mergeBase || now.head !== revisions.head) return;
    fit = await judgeMergeBase(client, repository, now);
  }
  // After criss-cross merges there are two, and neither is exact.
  if (fit !== "wrong") return;
  throw new ForgeError(
    "bad_reply",
    `${client.names.name} has not yet taken in the last push, so its diff would be of other commits. Try again in a minute.`,
  );
}

async function judgeMergeBase(
  client: GiteaClient,
  repository: RepositoryName,
  { base, head, mergeBase, fork }: Revisions,
): Promise<Fit> {
  async function countCommits(sha: string, not: string): Promise<number | undefined> {
    if (sha === not) return 0;
    const query = { sha, not, limit: 1, stat: false, files: false, verification: false };
    const route = `GET ${toPath(repository)}/commits`;
    const reply = await client.request(route, query).catch(unlessMissing);
    return reply && Number(reply.headers["x-total-count"] ?? 0);
  }
  if (mergeBase === "") return "exact";
  const ownCommits = await countCommits(head, base);
  // A fork's head reaches the base repository through the same queue.
  if (ownCommits === undefined) return fork ? "older" : "exact";
  if ((await countCommits(mergeBase, head)) || (await countCommits(mergeBase, base)))
    return "wrong";
  const isExact = mergeBase === base || (await countCommits(head, mergeBase)) === ownCommits;
  return isExact ? "exact" : "older";
}
