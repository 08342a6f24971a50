import { isUtf8 } from "node:buffer";
import { existsSync } from "node:fs";
import { readFile, realpath, stat } from "node:fs/promises";
import { join } from "node:path";
import { type FileDescription, MAX_DIFF_BYTES } from "@revtrace/core";
import type { BlobReader } from "./blob-reader.ts";
import { splitRecords } from "./git.ts";
import type { Location } from "./location.ts";
import type { Revisions } from "./revisions.ts";
import { decodeFile, describeBytes } from "./text.ts";

export interface Entry {
  /** The path as git stores it, one character for each byte. */
  rawPath: string;
  /** Undefined for a file that is read from disk. */
  object: string | undefined;
  /** In the working tree: what the index holds for a regular file. */
  staged?: { mode: string; object: string } | undefined;
}

/** The regular files on one side of a change. Symlinks, ignored files and `.git` are not in it. */
export interface Snapshot {
  /** The files whose text is not what git or the disk has. */
  edited?: ReadonlySet<string>;
  entries(): Promise<Map<string, Entry>>;
  /** Their paths. In the working tree, a repository that is merely nested counts too. */
  submodules(): Promise<string[]>;
  /** The paths of its symlinks. None in the working tree. */
  links(): Promise<string[]>;
  /** Null when there is no such file. */
  readBytes(path: string): Promise<Buffer | null>;
  /** Null when there is no such file, or it isn't text. */
  readText(path: string): Promise<string | null>;
  /** A symlink's target. Null for anything else, and in the working tree. */
  readLink(path: string): Promise<string | null>;
  describe(path: string): Promise<FileDescription | undefined>;
}

export type Snapshots = Record<"base" | "head", Snapshot>;

type Listing = Record<"files" | "links", Map<string, Entry>> & { submodules: string[] };

/** In `ls-files -v`, a small letter means assume-unchanged, and S means skip-worktree. */
export const MARKED = /^[a-zS] /;
const SUBMODULE_MODE = "160000";

/** It knows nothing of git's filters. What a model may see comes from `guardedSnapshots`. */
export function createSnapshot(
  location: Location,
  blobs: BlobReader,
  revision: Revisions["head"],
): Snapshot {
  const listed = once(() => listEntries(location, revision));
  const entries = async (): Promise<Map<string, Entry>> => (await listed()).files;
  const submodules = async (): Promise<string[]> => (await listed()).submodules;
  async function readBytes(path: string): Promise<Buffer | null> {
    const entry = (await entries()).get(path);
    if (!entry) return null;
    return entry.object ? blobs.read(entry.object) : readFromDisk(location, path);
  }
  return {
    entries,
    submodules,
    links: async () => [...(await listed()).links.keys()],
    readBytes,
    async readText(path) {
      const bytes = await readBytes(path);
      return bytes && decodeFile(path, bytes);
    },
    async readLink(path) {
      const object = (await listed()).links.get(path)?.object;
      const bytes = object ? await blobs.read(object) : null;
      return bytes && decodePath(bytes.toString("latin1"));
    },
    async describe(path) {
      const bytes = await readBytes(path);
      if (bytes) return describeBytes(path, bytes);
      const isInside = (await submodules()).some((root) => `${path}/`.startsWith(`${root}/`));
      return isInside ? { kind: "submodule" } : undefined;
    },
  };
}

export function once<T>(compute: () => Promise<T>): () => Promise<T> {
  let result: Promise<T> | undefined;
  return () => {
    result ??= compute();
    return result;
  };
}

/** As the diff parser reads a name, so that both agree on one that isn't UTF-8. */
export function decodePath(rawPath: string): string {
  if (/^[ -~]*$/.test(rawPath)) return rawPath;
  const bytes = Buffer.from(rawPath, "latin1");
  return isUtf8(bytes) ? bytes.toString() : rawPath;
}

async function listEntries(location: Location, revision: Revisions["head"]): Promise<Listing> {
  if (revision === "working-tree") return listWorkingTree(location);
  const args =
    revision === "index" ? ["ls-files", "-z", "--stage"] : ["ls-tree", "-z", "-r", revision];
  const records = splitRecords(await location.git.run(args));
  const withMode = (start: string): Entry[] =>
    records.filter((record) => record.startsWith(start)).map(parseRecord);
  return {
    files: byPath(withMode("100")),
    links: byPath(withMode("120")),
    submodules: [...byPath(withMode(SUBMODULE_MODE)).keys()],
  };
}

async function listWorkingTree({ git, root }: Location): Promise<Listing> {
  const [tracked, others] = await Promise.all([
    git.run(["ls-files", "-z", "-v", "--stage"]).then(splitRecords),
    git.run(["ls-files", "-z", "--others", "--exclude-standard"]).then(splitRecords),
  ]);
  const files: Entry[] = [];
  const submodules: string[] = [];
  for (const record of tracked) {
    const { rawPath, mode, object } = parseRecord(record.slice("H ".length));
    if (mode === SUBMODULE_MODE) submodules.push(decodePath(rawPath));
    // Git was told to ignore the copy on disk, which often holds a developer's own credentials.
    const isHidden = MARKED.test(record) && existsSync(join(root, decodePath(rawPath)));
    const staged = mode.startsWith("100") ? { mode, object } : undefined;
    if (isHidden && !staged) continue;
    files.push({ rawPath, object: isHidden ? object : undefined, staged });
  }
  // Untracked files come last: in an index, they replace a tracked path that is in their way.
  for (const rawPath of others) {
    if (rawPath.endsWith("/")) submodules.push(decodePath(rawPath.slice(0, -1)));
    else files.push({ rawPath, object: undefined });
  }
  return { files: byPath(files), links: new Map(), submodules };
}

/** A line of `ls-tree` or of `ls-files --stage`. */
function parseRecord(record: string): { rawPath: string; mode: string; object: string } {
  const [, mode = "", object = ""] = /^(\d{6}) (?:blob |commit )?([\da-f]+)/.exec(record) ?? [];
  return { rawPath: record.slice(record.indexOf("\t") + 1), mode, object };
}

function byPath(entries: readonly Entry[]): Map<string, Entry> {
  return new Map(entries.map((entry) => [decodePath(entry.rawPath), entry]));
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
