import { existsSync } from "node:fs";
import { join } from "node:path";
import { PRReviewETraceStore } from "@revtrace/etrace-cache";
import type { Repository } from "@revtrace/workspace";
import { type StateOptions, stateFolder } from "../state.ts";
import { scopeOf } from "./scope.ts";

/** A store, and the name of one repository's entries in it. */
export interface ScopedCache {
  store: PRReviewETraceStore;
  scope: string;
}

export interface OpenCache extends ScopedCache, AsyncDisposable {
  path: string;
}

/** The file is opened on first use. Without `create`, a missing one stays missing and is empty. */
export async function openCache(
  options: StateOptions,
  repository: Repository | undefined,
  { create, scope }: { create: boolean; scope?: string | undefined },
): Promise<OpenCache> {
  const path = join(stateFolder(options, repository), "etrace.sqlite");
  const store = new PRReviewETraceStore(create || existsSync(path) ? { sqlitePath: path } : {});
  return {
    store,
    path,
    scope: scope ?? (await scopeOf(repository)),
    [Symbol.asyncDispose]: () => store.close(),
  };
}
