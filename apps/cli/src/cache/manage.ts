import { realpath, stat } from "node:fs/promises";
import { isAbsolute, relative, resolve, sep } from "node:path";
import { InputError, messageOf } from "@revtrace/core";
import type { CacheStatistics } from "@revtrace/etrace-cache";
import { plainText, renderTable, type TerminalOptions } from "@revtrace/report";
import type { Repository } from "@revtrace/workspace";
import { type HistoryOptions, printAnswer } from "../history/answer.ts";
import { repositoryOf } from "@revtrace/engine/internal";
import { warn } from "../stderr.ts";
import { noTeamError, type RemovalFlags, sparesTeam } from "../team/removal.ts";
import { counted, numeric } from "@revtrace/engine/internal";
import { type OpenCache, openCache } from "@revtrace/engine/internal";
import { NO_REPOSITORY } from "@revtrace/engine/internal";

/** Unlike a review, a command that manages the cache can't do without it. */
export async function withCache<T>(
  options: HistoryOptions,
  { create }: { create: boolean },
  work: (cache: OpenCache, repository: Repository | undefined) => Promise<T>,
): Promise<T> {
  const repository = await repositoryOf(options);
  await using cache = await openCache(options, repository, { create });
  cache.store.onWarning(warn);
  try {
    return await work(cache, repository);
  } catch (error) {
    if (error instanceof InputError) throw error;
    if (cache.share) throw new InputError(`Can't use the team's cache. ${messageOf(error)}`);
    throw new InputError(
      `Can't use the cache at ${cache.path} (${messageOf(error)}). Make it writable, delete it, or pass another --state-dir.`,
    );
  }
}

export async function showStatistics(options: HistoryOptions): Promise<void> {
  const answer = await withCache(options, { create: false }, async ({ store, path, scope }) => ({
    schemaVersion: 1,
    path,
    repository: scope,
    ...(await store.statistics()),
  }));
  await printAnswer(answer, options, renderStatistics);
}

export async function clear(
  paths: string[],
  options: HistoryOptions & { all?: boolean } & RemovalFlags,
): Promise<void> {
  if (options.all && paths.length > 0) {
    throw new InputError("--all takes no paths. Pass one or the other.");
  }
  const teamLeftAlone = sparesTeam(options, process.env);
  const place = { ...options, local: !options.team };
  const removed = await withCache(place, { create: false }, async (cache, repository) => {
    if (options.team && !cache.share) throw noTeamError();
    if (options.all && cache.share) {
      throw new InputError(
        "In a team's database, only this repository's entries can be removed. Leave out --all or --team.",
      );
    }
    if (paths.length === 0) return cache.store.clear(options.all ? undefined : cache.scope);
    const from = await realpath(options.repo ?? ".");
    const files = paths.map((path) =>
      filesAt(resolve(from, path), repository?.root ?? from, cache),
    );
    const all = (await Promise.all(files)).flat();
    return cache.store.invalidate({ paths: all, repository: cache.scope });
  });
  const entries = counted(removed, "entry", "entries");
  const whose = options.team ? " from the team's database" : "";
  const spared = teamLeftAlone
    ? " The team's database, which reviews use, was left alone; --team clears it."
    : "";
  const answer = { schemaVersion: 1, removed, ...(teamLeftAlone && { teamLeftAlone }) };
  await printAnswer(answer, options, () => `Removed ${entries}${whose}.${spared}`);
}

/** The store is indexed by file, so a folder costs a pass over all of it. */
async function filesAt(place: string, root: string, { store }: OpenCache): Promise<string[]> {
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

function renderStatistics(
  stats: CacheStatistics & { path: string; repository: string },
  screen: TerminalOptions,
): string {
  const where = `The cache at ${plainText(stats.path)}`;
  if (stats.repositories.length === 0) return `${where} is empty.`;
  const numbers = numeric("E-traces", "Results", "Size");
  const rows = stats.repositories.map(({ repository, etraces, results, bytes }) => [
    `${repository === NO_REPOSITORY ? "diffs outside a repository" : repository}${repository === stats.repository ? " (here)" : ""}`,
    String(etraces),
    String(results),
    formatBytes(bytes),
  ]);
  return [
    `${where} holds ${counted(stats.etraces, "e-trace")} for hints and ${counted(stats.results, "result")} for reuse.`,
    renderTable([{ header: "Repository" }, ...numbers], rows, screen),
    `Past ${counted(stats.maxEntries, "entry", "entries")} or ${formatBytes(stats.maxBytes)}, the oldest are evicted.`,
  ].join("\n");
}

function formatBytes(bytes: number): string {
  const kibibytes = bytes / 1024;
  return kibibytes < 10_240 ? `${Math.ceil(kibibytes)} KiB` : `${Math.round(kibibytes / 1024)} MiB`;
}
