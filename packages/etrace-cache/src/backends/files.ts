import { randomUUID } from "node:crypto";
import { existsSync, realpathSync } from "node:fs";
import { mkdir, rename } from "node:fs/promises";
import { dirname } from "node:path";
import { isBusy, lockFile } from "@revtrace/sqlite";
import pRetry from "p-retry";

export type Warn = (message: string) => void;

const LOCK_WAIT_MS = 60_000;

/** Runs `work` while nothing else does so for the same path. */
export async function withFileLock<T>(path: string, work: () => Promise<T>): Promise<T> {
  await mkdir(dirname(path), { recursive: true });
  // A link and its target share one lock.
  const file = `${existsSync(path) ? realpathSync(path) : path}.lock`;
  const unlock = await pRetry(() => lockFile(file), {
    shouldRetry: ({ error }) => isBusy(error),
    retries: Number.POSITIVE_INFINITY,
    maxRetryTime: LOCK_WAIT_MS,
    minTimeout: 5,
    maxTimeout: 100,
    randomize: true,
  });
  try {
    return await work();
  } finally {
    unlock();
  }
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
