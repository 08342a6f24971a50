import { lstatSync } from "node:fs";
import { join } from "node:path";
import type { GuardedSnapshot } from "./guarded-snapshots.ts";
import type { Location } from "./location.ts";

/** Some file systems count in steps of two seconds, so a newer file may change and keep its times. */
const SETTLED_AFTER_MS = 3000;

/** A stored file's id is its blob's, and one on disk is told by its size and times, as git does. */
export async function identifyContents(
  { root }: Location,
  snapshot: GuardedSnapshot,
  paths: readonly string[],
): Promise<Map<string, string | null>> {
  const [entries, filtered] = await Promise.all([snapshot.entries(), snapshot.filteredFiles()]);
  const ids = new Map<string, string | null>();
  for (const path of paths) {
    const entry = entries.get(path);
    if (!entry) continue;
    const isAsStored = !filtered.has(path) && !snapshot.edited?.has(path);
    ids.set(path, isAsStored ? (entry.object ?? identifyOnDisk(join(root, path))) : null);
  }
  return ids;
}

function identifyOnDisk(file: string): string | null {
  try {
    // Thousands of these take several times as long through the thread pool.
    const { ino, size, mtimeMs, ctimeMs } = lstatSync(file);
    const isSettled = Date.now() - Math.max(mtimeMs, ctimeMs) > SETTLED_AFTER_MS;
    return isSettled ? [file, ino, size, mtimeMs, ctimeMs].join(" ") : null;
  } catch {
    return null;
  }
}
