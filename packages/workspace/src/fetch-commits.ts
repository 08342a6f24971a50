import { hash } from "node:crypto";
import { mkdir, mkdtemp, readdir, rename, rm, stat, utimes, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { fetchInto, type Remote } from "./git-fetch.ts";
import { findRepository, type Repository } from "./repository.ts";
import { ObjectName } from "./revisions.ts";

/** How many repositories are kept, besides those in use. */
const KEPT = 4;
const TOUCH_EVERY_MS = 10_000;
const IN_USE_MS = 60_000;
const OWN_NAME = /^[\da-f]{32}\.(?:git|\w{6})$/;

export interface FetchOptions {
  remote: Remote;
  commits: readonly string[];
  /** Where fetched commits are kept. */
  folder: string;
  signal?: AbortSignal | undefined;
}

/** Until it is disposed of, no other run removes the repository. */
export interface FetchedCommits extends Disposable {
  repository: Repository;
}

/**
 * A bare repository that holds just these commits, without their history. Each set of commits has
 * its own, which appears whole and never changes, so concurrent runs need no lock.
 */
export async function fetchCommits(options: FetchOptions): Promise<FetchedCommits> {
  const commits = [...new Set(options.commits)].map((commit) => ObjectName.parse(commit));
  const folder = resolve(options.folder);
  const name = hash("sha256", commits.join()).slice(0, 32);
  const path = join(folder, `${name}.git`);
  await mkdir(folder, { recursive: true, mode: 0o700 });
  const use = await markInUse(path);
  try {
    await removeUnused(folder);
    const kept = await openFetched(path, commits);
    if (kept) return { ...use, repository: kept };

    const draft = await mkdtemp(join(folder, `${name}.`));
    const drafting = await markInUse(draft);
    try {
      // The folder may lie in a working tree.
      await writeFile(join(draft, ".gitignore"), "*\n");
      await fetchInto(draft, options.remote, commits, options.signal);
      await rename(draft, path).catch(async () => {
        // Another run was faster, or what lies there is damaged.
        if (await openFetched(path, commits)) return;
        await remove(path);
        await rename(draft, path);
      });
    } finally {
      drafting[Symbol.dispose]();
      await remove(draft);
    }
    const repository = await openFetched(path, commits);
    if (!repository) throw new Error("the server did not send all of the commits' files");
    return { ...use, repository };
  } catch (error) {
    use[Symbol.dispose]();
    throw error;
  }
}

async function openFetched(path: string, commits: string[]): Promise<Repository | undefined> {
  const repository = await findRepository(path);
  return (await repository?.holds(commits)) ? repository : undefined;
}

const remove = (path: string): Promise<void> => rm(path, { recursive: true, force: true });

async function markInUse(path: string): Promise<Disposable> {
  // The folder may not be there yet.
  const touch = (): Promise<void> => utimes(path, new Date(), new Date()).catch(() => {});
  await touch();
  const timer = setInterval(touch, TOUCH_EVERY_MS).unref();
  return { [Symbol.dispose]: () => clearInterval(timer) };
}

/** Removes the least recently used repositories, and the drafts of runs that were killed. */
async function removeUnused(folder: string): Promise<void> {
  const names = (await readdir(folder)).filter((name) => OWN_NAME.test(name));
  const entries = await Promise.all(
    names.map(async (name) => {
      // Another run may be removing it.
      const stats = await stat(join(folder, name)).catch(() => undefined);
      return { name, usedAt: stats?.mtimeMs ?? Date.now() };
    }),
  );
  const whole = entries.filter(({ name }) => name.endsWith(".git"));
  const recent = new Set(whole.sort((a, b) => b.usedAt - a.usedAt).slice(0, KEPT));
  for (const entry of entries) {
    if (recent.has(entry) || Date.now() - entry.usedAt < IN_USE_MS) continue;
    await remove(join(folder, entry.name)).catch(() => {});
  }
}
