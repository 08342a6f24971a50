import { readFile, realpath, stat } from "node:fs/promises";
import { join } from "node:path";
import { MAX_DIFF_BYTES } from "@revtrace/core";
import type { BlobReader } from "./blob-reader.ts";
import { recordsOf } from "./git.ts";
import type { Location } from "./location.ts";
import type { Revisions } from "./revisions.ts";
import { decode, textOf } from "./text.ts";

export interface Entry {
  /** The path as git stores it, one character for each byte. */
  rawPath: string;
  /** Undefined in the working tree. */
  object: string | undefined;
}

/** The regular files on one side of a change. Symlinks, ignored files and `.git` are not in it. */
export interface Snapshot {
  /** The files whose text is not what git or the disk has. */
  edited?: ReadonlySet<string>;
  entries(): Promise<Map<string, Entry>>;
  /** Null when there is no such file, or it isn't text. */
  readText(path: string): Promise<string | null>;
  /** A symlink's target. Null for anything else, and in the working tree. */
  readLink(path: string): Promise<string | null>;
}

export type Snapshots = Record<"base" | "head", Snapshot>;

type Listing = Record<"files" | "links", Map<string, Entry>>;

export function snapshotAt(
  location: Location,
  blobs: BlobReader,
  revision: Revisions["head"],
): Snapshot {
  let listing: Promise<Listing> | undefined;
  const listed = (): Promise<Listing> => {
    listing ??= list(location, revision);
    return listing;
  };
  const entries = async (): Promise<Map<string, Entry>> => (await listed()).files;
  return {
    entries,
    async readText(path) {
      const entry = (await entries()).get(path);
      if (!entry) return null;
      const bytes = await (entry.object ? blobs.read(entry.object) : readFromDisk(location, path));
      return bytes && textOf(path, bytes);
    },
    async readLink(path) {
      const object = (await listed()).links.get(path)?.object;
      const bytes = object ? await blobs.read(object) : null;
      return bytes && decode(bytes);
    },
  };
}

export function pathOf(rawPath: string): string {
  return /^[ -~]*$/.test(rawPath) ? rawPath : decode(Buffer.from(rawPath, "latin1"));
}

async function list({ git }: Location, revision: Revisions["head"]): Promise<Listing> {
  if (revision === "working-tree") {
    // Untracked files come last: in an index, they replace a tracked path that is in their way.
    const outputs = await Promise.all([
      git.run(["ls-files", "-z", "--cached"]),
      git.run(["ls-files", "-z", "--others", "--exclude-standard"]),
    ]);
    const files = outputs.flatMap(recordsOf).map((rawPath) => ({ rawPath, object: undefined }));
    return { files: byPath(files), links: new Map() };
  }
  const args =
    revision === "index" ? ["ls-files", "-z", "--stage"] : ["ls-tree", "-z", "-r", revision];
  const records = recordsOf(await git.run(args));
  const withMode = (start: string): Entry[] =>
    records
      .filter((record) => record.startsWith(start))
      .flatMap((record) => {
        const object = /^\d{6} (?:blob )?([\da-f]+)/.exec(record)?.[1];
        return object ? [{ rawPath: record.slice(record.indexOf("\t") + 1), object }] : [];
      });
  return { files: byPath(withMode("100")), links: byPath(withMode("120")) };
}

function byPath(entries: readonly Entry[]): Map<string, Entry> {
  return new Map(entries.map((entry) => [pathOf(entry.rawPath), entry]));
}

export async function readFromDisk({ root }: Location, path: string): Promise<Buffer | null> {
  const file = join(root, path);
  try {
    // Any folder on the way may have become a symlink since git listed the file.
    if ((await realpath(file)) !== file) return null;
    const stats = await stat(file);
    return stats.isFile() && stats.size <= MAX_DIFF_BYTES ? await readFile(file) : null;
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === "ENOENT" || code === "ENOTDIR" || code === "ELOOP") return null;
    throw error;
  }
}
