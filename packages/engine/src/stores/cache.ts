import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Run } from "@revtrace/artifact-store";
import { PRReviewETraceStore } from "@revtrace/etrace-cache";
import type { Repository } from "@revtrace/workspace";
import { type StateOptions, stateFolder } from "../context.ts";
import { findTeam } from "./team.ts";
import { findScope } from "./scope.ts";

/** A store, and the name of one repository's entries in it. */
export interface ScopedCache {
  store: PRReviewETraceStore;
  scope: string;
}

export interface OpenCache extends ScopedCache, AsyncDisposable {
  /** The file, or the team's database without its credentials. */
  path: string;
  /** Only with a team's database: adds a finished run to its history. */
  share?(run: Run): Promise<void>;
}

interface CacheUse {
  /** Without it, a missing file stays missing and is empty. */
  create: boolean;
  scope?: string | undefined;
  /** An outsider's text could steer a review that the whole team would then reuse. */
  fork?: boolean | undefined;
  env?: NodeJS.ProcessEnv;
  onWarning?(message: string): void;
}

/** The file or the database is opened on first use. */
export async function openCache(
  options: StateOptions,
  repository: Repository | undefined,
  { create, fork = false, env = process.env, onWarning = warn, ...use }: CacheUse,
): Promise<OpenCache> {
  const folder = stateFolder(options, repository);
  const scope = use.scope ?? (await findScope(repository));
  const trust = readTrustOptions(env);
  const team = await findTeam({ env, local: options.local, scope: async () => scope, onWarning });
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
  return {
    store,
    path: `postgres://${store.location}`,
    scope,
    async share(run) {
      // The review has waited for that failure once, and has warned of it.
      if (!store.available) return;
      await using runs = openTeamRuns(team, folder, onWarning);
      await runs.share(run);
    },
    [Symbol.asyncDispose]: () => store.close(),
  };
}
