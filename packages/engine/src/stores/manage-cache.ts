import { realpath, stat } from "node:fs/promises";
import { isAbsolute, relative, resolve, sep } from "node:path";
import { InputError } from "@revtrace/core";
import { errorMessage, phrase, setting } from "@revtrace/core/internal";
import type { CacheStatistics, PRReviewETraceStore } from "@revtrace/etrace-cache";
import type { Repository } from "@revtrace/workspace";
import { z } from "zod";
import { locateRepository, type Setup, startFolder } from "../setup.ts";
import { type OpenCache, openCache } from "./cache.ts";
import { noTeamError, sparesTeam } from "./team.ts";

/** `repository` is the name of this repository's entries. */
export type CacheStats = { path: string; repository: string } & CacheStatistics;
export type CacheArchive = Awaited<ReturnType<PRReviewETraceStore["export"]>>;

export interface ClearOptions {
  /** Only the entries that rest on these files or folders. */
  paths?: string[];
  /** Every repository's entries, and not only this one's. */
  all?: boolean | undefined;
  /** From the team's database, and not from this machine. */
  team?: boolean | undefined;
}

export interface Cleared {
  removed: number;
  teamLeftAlone?: true;
}

export function countEntries(setup: Setup): Promise<CacheStats> {
  return withCache(setup, { create: false }, async ({ store, path, scope }) => ({
    path,
    repository: scope,
    ...(await store.statistics()),
  }));
}

export async function clearCache(
  setup: Setup,
  { paths = [], all, team }: ClearOptions = {},
): Promise<Cleared> {
  if (all && paths.length > 0)
    throw new InputError(phrase`${setting.all} takes no paths. Pass one or the other.`);
  const teamLeftAlone = sparesTeam(setup, team);
  const place = { ...setup, local: !team };
  const removed = await withCache(place, { create: false }, async (cache, repository) => {
    if (team && !cache.team) throw noTeamError();
    if (all && cache.team) {
      throw new InputError("In a team's database, only this repository's entries can be removed.", {
        remedy: phrase`Leave out ${setting.all} or ${setting.team}.`,
      });
    }
    if (paths.length === 0) return cache.store.clear(all ? undefined : cache.scope);
    const from = await realpath(startFolder(setup));
    const files = await Promise.all(
      paths.map((path) => listCachedFiles(resolve(from, path), repository?.root ?? from, cache)),
    );
    return cache.store.invalidate({ paths: files.flat(), repository: cache.scope });
  });
  return { removed, ...(teamLeftAlone && { teamLeftAlone }) };
}

export function exportCache(setup: Setup): Promise<CacheArchive> {
  return withCache(setup, { create: false }, async ({ store, scope }) => {
    const all = await store.export();
    return {
      ...all,
      etraces: all.etraces.filter(({ etrace }) => etrace.repository === scope),
      results: all.results.filter(({ repository }) => repository === scope),
    };
  });
}

export function importCache(
  setup: Setup,
  archive: unknown,
): Promise<{ etraces: number; results: number }> {
  return withCache(setup, { create: true }, ({ store, scope }) =>
    store.import(moveToScope(scope, archive)),
  );
}

/** A review goes on without a broken cache, but here it is an error. */
async function withCache<T>(
  setup: Setup,
  { create }: { create: boolean },
  work: (cache: OpenCache, repository: Repository | undefined) => Promise<T>,
): Promise<T> {
  const repository = await locateRepository(setup);
  await using cache = await openCache(setup, repository, { create });
  cache.store.onWarning(setup.warn);
  try {
    return await work(cache, repository);
  } catch (error) {
    if (error instanceof InputError) throw error;
    if (cache.team) throw new InputError(`Can't use the team's cache. ${errorMessage(error)}`);
    throw new InputError(`Can't use the cache at ${cache.path} (${errorMessage(error)}).`, {
      remedy: phrase`Make it writable, delete it, or pass another ${setting.stateDir}.`,
    });
  }
}

/** The store is indexed by file, so a folder costs a pass over all of it. */
async function listCachedFiles(
  place: string,
  root: string,
  { store }: OpenCache,
): Promise<string[]> {
  const path = relative(root, place).replaceAll(sep, "/");
  if (path.split("/")[0] === ".." || isAbsolute(path)) {
    throw new InputError(`${place} is outside ${root}. Give paths inside it.`);
  }
  if ((await stat(place).catch(() => undefined))?.isFile()) return [path];
  const { etraces, results } = await store.export();
  const known = new Set([
    ...results.flatMap((result) => result.paths),
    ...etraces.flatMap(({ etrace }) => etrace.files.map((file) => file.path)),
    ...etraces.flatMap(({ etrace }) => etrace.filesInspected),
  ]);
  return [path, ...[...known].filter((file) => path === "" || file.startsWith(`${path}/`))];
}

/** Another clone may go by another name. What is not an archive is left for the store to refuse. */
function moveToScope(scope: string, archive: unknown): unknown {
  const Moved = z.looseObject({ repository: z.string().overwrite(() => scope) });
  const MovedArchive = z.looseObject({
    etraces: z.array(z.looseObject({ etrace: Moved })),
    results: z.array(Moved),
  });
  return MovedArchive.safeParse(archive).data ?? archive;
}
