import type { BlobReader } from "./blob-reader.ts";
import {
  type DiskState,
  findDiskState,
  hasSameStat,
  type IndexStat,
  readIndexStats,
  statOnDisk,
} from "./disk-state.ts";
import { findLocalFilters, findTrustedFilters, mayKeepSecrets } from "./filter-attribute.ts";
import type { Location } from "./location.ts";
import { emptyObject } from "./sandbox.ts";
import { type Entry, once, type Snapshot } from "./snapshot.ts";

/** A file behind a git filter. Its copy on disk, which may be decrypted, is never shown. */
export interface FilteredFile extends Entry {
  filter: string;
  /** Only a filter that the change can't have set may excuse a file from review. */
  setBy: "base" | "change" | "former-path";
  /** What git stores is not shown either. */
  isSecret: boolean;
  diskState(): Promise<DiskState>;
}

export type FilteredFiles = Map<string, FilteredFile>;

export interface FilterSources {
  location: Location;
  blobs: BlobReader;
  base: Snapshot;
}

/** The filtered files of one side. Those of the base are needed to follow a file that moved. */
export async function findFilteredFiles(
  { location, blobs, base }: FilterSources,
  side: Snapshot,
  { isOnDisk = false, inBase = new Map() }: { isOnDisk?: boolean; inBase?: FilteredFiles } = {},
): Promise<FilteredFiles> {
  const entries = await side.entries();
  const rawPaths = isOnDisk ? Array.from(entries.values(), ({ rawPath }) => rawPath) : [];
  const [trusted, local] = await Promise.all([
    findTrustedFilters(location, base, side),
    isOnDisk ? findLocalFilters(location, rawPaths) : new Map<string, string>(),
  ]);
  const indexStats = once(() => readIndexStats(location));
  const files: FilteredFiles = new Map();

  function add(path: string, entry: Entry, filter: string, setBy: FilteredFile["setBy"]): void {
    const { rawPath, object, staged } = entry;
    const diskState = once(async (): Promise<DiskState> => {
      if (object) return "unedited";
      if (!staged) return "edited";
      const index = (await indexStats()).get(path);
      const state = await findDiskState(location, rawPath, index, () => blobs.read(staged.object));
      // Or a change could hide an edit by keeping the size and adding a filter.
      return state === "touched" && setBy === "change" && mayKeepSecrets(filter) ? "edited" : state;
    });
    const isSecret = setBy !== "change" && mayKeepSecrets(filter);
    files.set(path, { ...entry, filter, setBy, isSecret, diskState });
  }

  // `git mv` leaves a file's decrypted text at a path that may have no filter.
  const byObject = new Map(Array.from(inBase.values(), ({ object, filter }) => [object, filter]));
  const baseEntries = await base.entries();
  byObject.delete(emptyObject(location, "blob"));
  for (const [path, entry] of entries) {
    const [fromBase, fromChange] = [trusted.get(path), local.get(path)];
    const fromMove = !baseEntries.has(path) && byObject.get(entry.object ?? entry.staged?.object);
    if (fromBase) add(path, entry, fromBase, "base");
    else if (fromMove) add(path, entry, fromMove, "former-path");
    else if (fromChange) add(path, entry, fromChange, "change");
  }
  if (!isOnDisk) return files;

  // So does a plain `mv`, which keeps the size and the time that the index has for the old path.
  const missing = [...files].filter(([, file]) => !statOnDisk(location, file.rawPath));
  if (missing.length === 0) return files;
  const stats = await indexStats();
  const known = missing.flatMap(([path, { filter }]): { filter: string; index: IndexStat }[] => {
    const index = stats.get(path);
    return index?.size ? [{ filter, index }] : [];
  });
  const bySize = Map.groupBy(known, ({ index }) => index.size);
  // A sparse checkout lacks files that the diff still shows, so secret ones stay listed.
  for (const [path, { isSecret }] of missing) if (!isSecret) files.delete(path);
  for (const [path, entry] of entries) {
    const disk = entry.staged || files.has(path) ? undefined : statOnDisk(location, entry.rawPath);
    const origin = disk && bySize.get(disk.size)?.find(({ index }) => hasSameStat(disk, index));
    if (origin) add(path, entry, origin.filter, "former-path");
  }
  return files;
}
