import { access, constants, mkdir, stat, writeFile } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { replaceFile } from "@revtrace/workspace/internal";

/** Such as /dev/stdout, which looks like a plain file when the shell redirects it to one. */
const OPEN_STREAM = /^\/(?:dev\/(?:std\w+|fd\/\d+)|proc\/.*)$/;

/** A write that fails leaves the old file whole. A device or a pipe is written to as it is. */
export async function writeOutputFile(file: string, content: string | Buffer): Promise<void> {
  await mkdir(dirname(file), { recursive: true });
  const old = await stat(file).catch(() => undefined);
  if (old && (!old.isFile() || OPEN_STREAM.test(resolve(file)))) return writeFile(file, content);
  // A rename would replace a file that is read-only.
  if (old) await access(file, constants.W_OK);
  await replaceFile(file, content);
}
