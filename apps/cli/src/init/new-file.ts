import { lstatSync, type Stats } from "node:fs";
import { mkdir, writeFile } from "node:fs/promises";
import { dirname, sep } from "node:path";
import { InputError } from "@revtrace/core";
import { errorMessage } from "@revtrace/core/internal";
import type { Repository } from "@revtrace/workspace";

export interface Planned {
  name: string;
  /** Absent for a file that is kept. */
  text?: string;
  /** What the user must still do to it. */
  step?: string | undefined;
}

/** A link to nowhere takes its name too. */
export function isTaken(path: string): boolean {
  return describeEntry(path) !== undefined;
}

/** Writes a file that isn't there yet. A commit can plant a link to anywhere, so none is followed. */
export async function writeNew(
  { root }: Repository,
  path: string,
  text: string,
  mode?: number,
): Promise<void> {
  for (let folder = dirname(path); folder.startsWith(root + sep); folder = dirname(folder)) {
    if (!describeEntry(folder)?.isSymbolicLink()) continue;
    throw new InputError(
      `Can't write ${path}: ${folder} is a symlink, which init doesn't follow. Put a folder in its place and run init again.`,
    );
  }
  try {
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, text, { flag: "wx", mode });
  } catch (error) {
    throw new InputError(
      `Can't write ${path} (${errorMessage(error)}). Mend that and run init again.`,
    );
  }
}

function describeEntry(path: string): Stats | undefined {
  try {
    return lstatSync(path);
  } catch {
    return undefined;
  }
}
