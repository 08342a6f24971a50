import type { FileDescription } from "@revtrace/core";
import type { BlobReader } from "./blob-reader.ts";
import { mayKeepSecrets } from "./filter-attribute.ts";
import { type FilteredFile, type FilteredFiles, findFilteredFiles } from "./filtered-files.ts";
import type { Location } from "./location.ts";
import type { Revisions } from "./revisions.ts";
import { createSnapshot, once, type Snapshot } from "./snapshot.ts";
import { decodeFile, describeBytes, isBinary, readLfsPointer } from "./text.ts";

export interface GuardedSnapshot extends Snapshot {
  filteredFiles(): Promise<FilteredFiles>;
}

export type GuardedSnapshots = Record<"base" | "head", GuardedSnapshot>;

/** Both sides of a change as a model may see them, without what git's filters keep private. */
export function createGuardedSnapshots(
  location: Location,
  blobs: BlobReader,
  revisions: Revisions,
): GuardedSnapshots {
  const base = createSnapshot(location, blobs, revisions.base);
  const head = createSnapshot(location, blobs, revisions.head);
  const sources = { location, blobs, base };
  const isOnDisk = revisions.head === "working-tree";
  const inBase = once(() => findFilteredFiles(sources, base));
  const inHead = once(async () =>
    findFilteredFiles(sources, head, { isOnDisk, inBase: await inBase() }),
  );
  return { base: guard(base, inBase), head: guard(head, inHead) };

  function guard(side: Snapshot, filteredFiles: () => Promise<FilteredFiles>): GuardedSnapshot {
    async function readBytes(path: string): Promise<Buffer | null> {
      const file = (await filteredFiles()).get(path);
      if (!file) return side.readBytes(path);
      return file.isSecret ? null : readStored(file);
    }
    return {
      ...side,
      filteredFiles,
      readBytes,
      async readText(path) {
        const bytes = await readBytes(path);
        return bytes && decodeFile(path, bytes);
      },
      async describe(path) {
        const file = (await filteredFiles()).get(path);
        return file ? describeFiltered(path, file) : side.describe(path);
      },
    };
  }

  async function readStored(file: FilteredFile): Promise<Buffer | null> {
    const object = storedObject(file);
    return object ? blobs.read(object) : null;
  }

  async function describeFiltered(
    path: string,
    file: FilteredFile,
  ): Promise<FileDescription | undefined> {
    const [stored, disk] = await Promise.all([readStored(file), file.diskState()]);
    if (stored && readLfsPointer(stored)) return { kind: "lfs" };
    const isAsInBase = storedObject(file) === (await base.entries()).get(path)?.object;
    if (disk === "touched" && isAsInBase) return { kind: "filtered", state: "touched" };
    if (file.isSecret) {
      const isNamedSo = file.setBy === "base" && /crypt/i.test(file.filter);
      const isEncrypted = isNamedSo || (stored !== null && isBinary(path, stored));
      return { kind: "filtered", state: isEncrypted ? "encrypted" : "withheld" };
    }
    if (disk !== "edited") {
      const isNew = file.setBy === "change" && mayKeepSecrets(file.filter);
      const description = stored ? describeBytes(path, stored) : undefined;
      return description ?? (isNew ? { kind: "filtered", state: "new-filter" } : undefined);
    }
    const isInLfs = file.filter === "lfs" && file.setBy !== "change";
    return isInLfs ? { kind: "lfs" } : { kind: "filtered", state: "unstaged" };
  }
}

function storedObject({ object, staged }: FilteredFile): string | undefined {
  return object ?? staged?.object;
}

export interface DiffGuard {
  /** The files whose lines the diff must not show. */
  withheld: ReadonlySet<string>;
  /** The files that git must take from the index, since it would see an edit where there is none. */
  asStaged: FilteredFile[];
  /** Every filtered file of the head. */
  filtered: ReadonlySet<string>;
}

export async function planDiffGuard({ base, head }: GuardedSnapshots): Promise<DiffGuard> {
  const [inBase, inHead] = await Promise.all([base.filteredFiles(), head.filteredFiles()]);
  const withheld = new Set([...inBase].filter(([, file]) => file.isSecret).map(([path]) => path));
  const asStaged: FilteredFile[] = [];
  const baseEntries = await base.entries();
  for (const [path, file] of inHead) {
    const disk = await file.diskState();
    const hasStagedChange = storedObject(file) !== baseEntries.get(path)?.object;
    const isStaged = disk === "unedited" || (disk === "touched" && hasStagedChange);
    if (isStaged && !file.object) asStaged.push(file);
    if (file.isSecret || !isStaged) withheld.add(path);
  }
  return { withheld, asStaged, filtered: new Set(inHead.keys()) };
}
