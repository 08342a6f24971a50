// Not write-file-atomic, which takes a short write, as on a full disk, for a whole one.
import { randomUUID } from "node:crypto";
import { chmod, chown, realpath, rename, rm, stat, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";

interface WriteOptions {
  /** By default, the old file's. */
  mode?: number;
  /** With `false`, it doesn't wait for the disk. That is safe against a kill, but not a power cut. */
  flush?: boolean;
}

const latestWrites = new Map<string, Promise<void>>();

/** A write that fails leaves the old file whole. Writes to one path land in the order of the calls. */
export function replaceFile(
  file: string,
  content: string | Buffer,
  options: WriteOptions = {},
): Promise<void> {
  const write = (): Promise<void> => writeAndRename(file, content, options);
  const writing = (latestWrites.get(file)?.then(write, write) ?? write()).finally(() => {
    if (latestWrites.get(file) === writing) latestWrites.delete(file);
  });
  latestWrites.set(file, writing);
  return writing;
}

async function writeAndRename(
  file: string,
  content: string | Buffer,
  options: WriteOptions,
): Promise<void> {
  const old = await stat(file).catch(() => undefined);
  const { mode = old?.mode, flush = true } = options;
  const target = old ? await realpath(file) : file;
  const draft = join(dirname(target), `.revtrace-${randomUUID()}`);
  try {
    await writeFile(draft, content, { mode, flush });
    // Only root may give a file away, and not on every file system.
    if (old) await chown(draft, old.uid, old.gid).catch(() => {});
    if (mode !== undefined) await chmod(draft, mode).catch(() => {});
    await rename(draft, target);
  } catch (error) {
    await rm(draft, { force: true });
    throw error;
  }
}
