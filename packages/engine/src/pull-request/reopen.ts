import { type FileDiff, InputError } from "@revtrace/core";
import { type Forge, findForgeKind } from "@revtrace/forge/internal";
import type { RepositoryAccess } from "../change/change.ts";
import type { Setup } from "../setup.ts";
import type { ForgeAddress } from "./address.ts";
import { type CommitOptions, openCommits } from "./commits.ts";
import {
  createPoster,
  demandToken,
  findSigning,
  notPosted,
  type Post,
  readEarlier,
} from "./posting.ts";

/** Connects to a stored run's host only if the environment names it, since the token goes there. */
function reconnect({ env, say, hurried }: Setup, { kind, apiUrl }: ForgeAddress): Forge {
  const found = findForgeKind(kind);
  if (found.readHost(env)?.apiUrl === apiUrl) return found.connect({ env, hurried, onWait: say });
  throw new InputError(
    `This run is of a change on ${apiUrl}. If you trust that host, set ${found.hostVariable} to it.`,
  );
}

/** The repository at the commits that an interrupted run saw, wherever its branches are now. */
export async function reopenOnForge(
  setup: Setup,
  address: ForgeAddress,
  files: readonly FileDiff[],
  options: CommitOptions,
): Promise<RepositoryAccess & Disposable> {
  const commits = await openCommits(reconnect(setup, address), address, files, options);
  if (commits.warning) setup.warn(commits.warning);
  return commits;
}

/** For a run that was asked to post. Posting a review again adds nothing to it. */
export function resumePosting(setup: Setup, address: ForgeAddress | undefined): Post | undefined {
  if (!address || address.number === null || address.postAsOf === null) return undefined;
  const { owner, repo, number, revisions, postAsOf } = address;
  const forge = reconnect(setup, address);
  demandToken(forge);
  const pullRequest = { owner, repo, number, headSha: revisions.head };
  const signing = findSigning(setup.env, forge);
  return async (detail) => {
    const posted = await readEarlier(forge, pullRequest, signing);
    if (typeof posted === "string") return notPosted("failed", posted);
    if ((posted.summary?.state?.startedAt ?? 0) > postAsOf) {
      return notPosted("superseded", "A newer run has posted its own summary.");
    }
    return createPoster(forge, pullRequest, { ...posted, readAt: postAsOf }, signing)(detail);
  };
}
