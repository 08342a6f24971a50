import { type FileDiff, InputError } from "@revtrace/core";
import type { ForgeClientOptions } from "@revtrace/forge";
import { type Forge, findForgeKind } from "@revtrace/forge/internal";
import type { RepositoryAccess } from "../change/local.ts";
import { type ForgeAccess, allowChecks, openCommits, openWorkspace } from "./commits.ts";
import { demandToken, notPosted, type Post, createPoster, readEarlier } from "./posting.ts";
import type { ForgeSource } from "./source.ts";

/** Connects to a stored run's host only if the environment names it, since the token goes there. */
export function reconnect({ kind, apiUrl }: ForgeSource, options: ForgeClientOptions): Forge {
  const forge = findForgeKind(kind).connect(options);
  if (forge.host.apiUrl === apiUrl) return forge;
  throw new InputError(
    `This run is of a change on ${apiUrl}. If you trust that host, set ${forge.kind.hostVariable} to it.`,
  );
}

/** The repository at the commits that an interrupted run saw, wherever its branches are now. */
export async function reopenChange(
  source: ForgeSource,
  files: readonly FileDiff[],
  access: ForgeAccess,
  options: { runChecks: boolean; onWarning(message: string): void },
): Promise<RepositoryAccess & Disposable> {
  const checksFor = options.runChecks ? await allowChecks(access.clone, source) : undefined;
  const commits = await openCommits(source, access);
  if ("warning" in commits) options.onWarning(commits.warning);
  const changed = files.map(({ path }) => path);
  const workspace = openWorkspace(commits, source, access.forge, changed);
  return { workspace, checksWith: checksFor?.(commits), [Symbol.dispose]: commits[Symbol.dispose] };
}

/** For a run that began with `--post`. Posting a review again adds nothing to it. */
export function resumePosting(
  source: ForgeSource | undefined,
  options: ForgeClientOptions,
): Post | undefined {
  if (!source || source.number === null || source.postAsOf === null) return undefined;
  const { owner, repo, number, revisions, postAsOf } = source;
  const forge = reconnect(source, options);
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
