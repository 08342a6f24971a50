import { lstat, readFile } from "node:fs/promises";
import { join } from "node:path";
import { InputError } from "@revtrace/core";
import { DISMISSALS_FILE, errorMessage } from "@revtrace/core/internal";
import { decodeText } from "@revtrace/workspace/internal";

/** Enough for the longest text that is allowed, in any encoding. */
const MAX_BYTES = 4_000_000;

/** The working tree's copy, or null. A link is refused: a branch could aim it at any file. */
export async function readLocalFile(root: string): Promise<string | null> {
  const file = join(root, DISMISSALS_FILE);
  try {
    const stats = await lstat(file);
    if (!stats.isFile()) throw new Error("it is a link or a folder");
    if (stats.size > MAX_BYTES) throw new Error("it is too large");
    return decodeText(await readFile(file));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return null;
    throw new InputError(
      `Can't read ${file} (${errorMessage(error)}). Restore it from git, or delete it.`,
    );
  }
}
