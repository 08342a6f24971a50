import { type FileDiff, InputError } from "@revtrace/core";
import { type Forge, findForgeKind } from "@revtrace/forge/internal";
import type { RepositoryAccess } from "../change/change.ts";
import type { Context } from "../context.ts";
import { allowChecks, type ForgeAccess, openCommits, openWorkspace } from "./commits.ts";
import { createPoster, demandToken, notPosted, type Post, readEarlier } from "./posting.ts";
import type { ForgeSource } from "./source.ts";

/** Connects to a stored run's host only if the environment names it, since the token goes there. */
function reconnect({ env, say, hurried }: Context, { kind, apiUrl }: ForgeSource): Forge {
  const forge = findForgeKind(kind).connect({ env, hurried, onWait: say });
  if (forge.host.apiUrl === apiUrl) return forge;
  throw new InputError(
    `This run is of a change on ${apiUrl}. If you trust that host, set ${forge.kind.hostVariable} to it.`,
  );
}

/** The repository at the commits that an interrupted run saw, wherever its branches are now. */
export async function reopenOnForge(
  context: Context,
  source: ForgeSource,
  files: readonly FileDiff[],
  { runChecks, ...place }: Omit<ForgeAccess, "forge"> & { runChecks: boolean },
): Promise<RepositoryAccess & Disposable> {
  const access = { ...place, forge: reconnect(context, source) };
  const checksFor = runChecks ? await allowChecks(access.clone, source) : undefined;
  const commits = await openCommits(source, access);
  if ("warning" in commits) context.warn(commits.warning);
  const changed = files.map(({ path }) => path);
  const workspace = openWorkspace(commits, source, access.forge, changed);
  return { workspace, checksWith: checksFor?.(commits), [Symbol.dispose]: commits[Symbol.dispose] };
}

/** For a run that was asked to post. Posting a review again adds nothing to it. */
export function resumePosting(context: Context, source: ForgeSource | undefined): Post | undefined {
  if (!source || source.number === null || source.postAsOf === null) return undefined;
  const { owner, repo, number, revisions, postAsOf } = source;
  const forge = reconnect(context, source);
  demandToken(forge);
  const pullRequest = { owner, repo, number, headSha: revisions.head };
  return async (detail) => {
    const posted = await readEarlier(forge, pullRequest, {});
    if (typeof posted === "string") return notPosted("failed", posted);
    if ((posted.summary?.state?.startedAt ?? 0) > postAsOf) {
      return notPosted("superseded", "A newer run has posted its own summary.");
    }
    return createPoster(forge, pullRequest, { ...posted, readAt: postAsOf }, {})(detail);
  };
}
