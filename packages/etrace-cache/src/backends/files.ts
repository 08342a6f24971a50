import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, rename } from "node:fs/promises";
import { dirname } from "node:path";

export type Warn = (message: string) => void;

/** Long enough to outwait the lock of a process that died, which goes stale after 10 seconds. */
const LOCK_RETRIES = { retries: 400, factor: 1.3, minTimeout: 5, maxTimeout: 100, randomize: true };

/** Runs `work` while no other process does so for the same path. */
export async function withFileLock<T>(
  path: string,
  warn: Warn,
  work: () => Promise<T>,
): Promise<T> {
  const { lock } = (await import("proper-lockfile")).default;
  await mkdir(dirname(path), { recursive: true });
  const release = await lock(path, {
    realpath: false,
    retries: LOCK_RETRIES,
    // The default throws from a timer, which would end the process.
    onCompromised: (error) => warn(`The lock on ${path} was lost: ${error.message}`),
  });
  try {
    return await work();
  } finally {
    await release();
  }
}

/** Returns a function that runs each piece of work once the one before has settled. */
export function createQueue(): <T>(work: () => Promise<T>) => Promise<T> {
  let last: Promise<unknown> = Promise.resolve();
  return (work) => {
    const done = last.then(work);
    last = done.catch(() => {});
    return done;
  };
}

/** Renames a damaged file, along with the companions that have these suffixes. Hold its lock. */
export async function setAside(path: string, warn: Warn, suffixes: string[] = []): Promise<void> {
  const target = `${path}.damaged-${randomUUID().slice(0, 8)}`;
  for (const suffix of [...suffixes, ""]) {
    if (existsSync(path + suffix)) await rename(path + suffix, target + suffix);
  }
  warn(`The cache ${path} is damaged. It was moved to ${target}, and a new one was started.`);
}

export function newerReleaseError(path: string): Error {
  return new Error(
    `${path} was written by a newer release and was left alone. Upgrade, or use another path.`,
  );
}
