import { createReadStream } from "node:fs";
import type { Readable } from "node:stream";
import { DiffTooLargeError, InputError, MAX_DIFF_BYTES, messageOf } from "@revtrace/core";
import { decode } from "./text.ts";

const CAUSES: Record<string, string> = {
  ENOENT: "there is no such file. Check the path, or pass - to read standard input",
  EISDIR: "it is a folder. Name a diff file, or use --repo to review a repository",
  EACCES: "permission is denied. Make the file readable",
};

/**
 * The text of a diff file or a stream.
 *
 * @throws InputError when it can't be read, and as soon as it passes `MAX_DIFF_BYTES`.
 */
export async function readDiff(source: string | Readable): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of typeof source === "string" ? createReadStream(source) : source) {
      const bytes = Buffer.from(chunk);
      size += bytes.length;
      if (size > MAX_DIFF_BYTES) break;
      chunks.push(bytes);
    }
  } catch (error) {
    const cause = CAUSES[(error as NodeJS.ErrnoException).code ?? ""] ?? messageOf(error);
    const name = typeof source === "string" ? ` ${source}` : "";
    throw new InputError(`Can't read the diff${name}: ${cause}.`, { cause: error });
  }
  if (size > MAX_DIFF_BYTES) throw new DiffTooLargeError();
  return decode(Buffer.concat(chunks)).replace(/^\uFEFF/, "");
}
