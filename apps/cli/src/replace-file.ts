import { randomUUID } from "node:crypto";
import {
  access,
  chmod,
  constants,
  mkdir,
  realpath,
  rename,
  rm,
  stat,
  writeFile,
} from "node:fs/promises";
import { dirname, join, resolve } from "node:path";

/** Such as /dev/stdout, which looks like a plain file when the shell redirects it to one. */
const OPEN_STREAM = /^\/(?:dev\/(?:std\w+|fd\/\d+)|proc\/.*)$/;

/** A write that fails leaves the old file whole. A device or a pipe is written to as it is. */
export async function replaceFile(file: string, content: string | Buffer): Promise<void> {
  await mkdir(dirname(file), { recursive: true });
  const old = await stat(file).catch(() => undefined);
  if (old && (!old.isFile() || OPEN_STREAM.test(resolve(file)))) return writeFile(file, content);
  // A rename would replace a file that is read-only.
  if (old) await access(file, constants.W_OK);
  // Not write-file-atomic, which takes a short write, as on a full disk, for a whole one.
  const target = old ? await realpath(file) : file;
  const draft = join(dirname(target), `.revtrace-${randomUUID()}`);
  try {
    await writeFile(draft, content, { mode: old?.mode, flush: true });
    if (old) await chmod(draft, old.mode);
    await rename(draft, target);
  } finally {
    await rm(draft, { force: true });
  }
}
