import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Run } from "@revtrace/artifact-store";
import { InputError } from "@revtrace/core";
import { SigningSecret } from "@revtrace/core/internal";
import { PRReviewETraceStore } from "@revtrace/etrace-cache";
import type { Repository } from "@revtrace/workspace";
import { findStateFolder, type Setup } from "../setup.ts";
import { findScope } from "./scope.ts";
import { findTeam, SECRET_VARIABLE } from "./team.ts";

export interface OpenCache extends AsyncDisposable {
  store: PRReviewETraceStore;
  /** The name of this repository's entries in the store. */
  scope: string;
  /** The file, or the team's database without its credentials. */
  path: string;
  /** Only with a team's database. `share` adds a finished run to its history. */
  team?: { address: string; share(run: Run): Promise<void> };
}

export interface CacheUse {
  /** Without it, a missing file stays missing and reads as empty. */
  create: boolean;
  scope?: string | undefined;
  /** A fork only reads the team's cache, since its text could steer a review that all would reuse. */
  fork?: boolean | undefined;
}

/** The file or the database is opened on first use. */
export async function openCache(
  setup: Setup,
  repository: Repository | undefined,
  { create, fork = false, ...use }: CacheUse,
): Promise<OpenCache> {
  const folder = findStateFolder(setup, repository);
  const scope = use.scope ?? (await findScope(repository));
  // In CI a review may be a required check, so someone else's entry counts only if it is signed.
  const trust = { secret: readSecret(setup.env), verifiedOnly: setup.isCI };
  const team = await findTeam(setup, async () => scope);
  if (!team) {
    const path = join(folder, "etrace.sqlite");
    const sqlitePath = create || existsSync(path) ? path : undefined;
    const store = new PRReviewETraceStore({ sqlitePath, ...trust });
    return { store, path, scope, [Symbol.asyncDispose]: () => store.close() };
  }

  const { openTeamCache, openTeamRuns } = await import("./postgres.ts");
  const store = openTeamCache(team, { ...trust, readOnly: fork });
  // A lookup can outlive an interrupted review, and with no listener Node would print its failure.
  store.onWarning(() => {});
  const share = async (run: Run): Promise<void> => {
    // The review has already waited for an unreachable database, and warned of it.
    if (!store.available) return;
    await using runs = openTeamRuns(team, folder, setup.warn);
    await runs.share(run);
  };
  const path = `postgres://${store.location}`;
  const close = (): Promise<void> => store.close();
  return { store, path, scope, team: { address: path, share }, [Symbol.asyncDispose]: close };
}

export function readSecret(env: NodeJS.ProcessEnv): string | undefined {
  const given = env[SECRET_VARIABLE]?.trim() || undefined;
  const { data, error } = SigningSecret.optional().safeParse(given);
  if (error) throw new InputError(`${SECRET_VARIABLE} is too short. ${error.issues[0]?.message}.`);
  return data;
}
