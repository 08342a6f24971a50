import { randomUUID } from "node:crypto";
import { existsSync, realpathSync } from "node:fs";
import { mkdir, rename } from "node:fs/promises";
import { dirname } from "node:path";
import pRetry from "p-retry";

export type Warn = (message: string) => void;

const SQLITE_BUSY = 5;
const LOCK_WAIT_MS = 60_000;

/**
 * Runs `work` while nothing else does so for the same path. The lock is the operating system's,
 * taken through an empty SQLite file: it ends with its process, so it is never judged stale. A
 * lock that can go stale can also be taken over by two waiters at once.
 */
export async function withFileLock<T>(path: string, work: () => Promise<T>): Promise<T> {
  const { DatabaseSync } = await import("node:sqlite");
  await mkdir(dirname(path), { recursive: true });
  // A link and its target share one lock.
  const lock = new DatabaseSync(`${existsSync(path) ? realpathSync(path) : path}.lock`);
  try {
    await pRetry(() => lock.exec("PRAGMA journal_mode = MEMORY; BEGIN IMMEDIATE"), {
      shouldRetry: ({ error }) => sqliteCodeOf(error) === SQLITE_BUSY,
      retries: Number.POSITIVE_INFINITY,
      maxRetryTime: LOCK_WAIT_MS,
      minTimeout: 5,
      maxTimeout: 100,
      randomize: true,
    });
    return await work();
  } finally {
    lock.close();
  }
}

/** Without the detail that an extended code adds. */
export function sqliteCodeOf(error: unknown): number {
  return Number((error as { errcode?: number } | undefined)?.errcode) & 0xff;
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
