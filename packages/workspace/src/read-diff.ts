import { hash } from "node:crypto";
import { createReadStream } from "node:fs";
import type { Readable } from "node:stream";
import { InputError, type Phrase } from "@revtrace/core";
import { errorMessage, phrase, setting } from "@revtrace/core/internal";
import { type CollectOptions, collectDiff } from "./collect-diff.ts";
import { decode } from "./text.ts";

const CAUSES: Record<string, Phrase> = {
  ENOENT: "there is no such file. Check the path, or pass - to read standard input",
  EISDIR: phrase`it is a folder. Name a diff file, or use ${setting.repo} to review a repository`,
  EACCES: "permission is denied. Make the file readable",
};

export interface SavedDiff {
  diff: string;
  /** Of the bytes, which decoding can make look alike. */
  bytesDigest: string;
}

/**
 * The text of a diff file or a stream.
 *
 * @throws InputError when it is empty or can't be read, and as soon as it passes `MAX_DIFF_BYTES`.
 */
export async function readDiff(source: string | Readable): Promise<string> {
  return (await readSavedDiff(source)).diff;
}

/** As `readDiff`, but ignored files don't count toward the limit. */
export async function readSavedDiff(
  source: string | Readable,
  { loadIgnored }: Pick<CollectOptions, "loadIgnored"> = {},
): Promise<SavedDiff> {
  const name = typeof source === "string" ? `diff ${source}` : "diff";
  const stream = typeof source === "string" ? createReadStream(source) : source;
  const bytes = await collectDiff(stream, { loadIgnored }).catch((error: unknown) => {
    if (error instanceof InputError) throw error;
    const cause = CAUSES[(error as NodeJS.ErrnoException).code ?? ""] ?? errorMessage(error);
    throw new InputError(phrase`Can't read the ${name}: ${cause}.`, { cause: error });
  });
  const diff = decode(bytes).replace(/^\uFEFF/, "");
  if (diff.trim() === "") {
    throw new InputError(
      `The ${name} is empty, so the command that made it may have failed. Check that command.`,
      { remedy: phrase`Where a change may be empty, review the repository with ${setting.base}.` },
    );
  }
  return { diff, bytesDigest: hash("sha256", bytes) };
}
