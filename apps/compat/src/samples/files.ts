import { mkdirSync, readdirSync, readFileSync, utimesSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";

export function filesUnder(folder: string): string[] {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(folder, join(entry.parentPath, entry.name)));
}

/** Copies a folder, with each `[old, new]` text replaced in the files that are not binary. */
export function copyReplacing(from: string, to: string, pairs: [string, string][]): void {
  // Revtrace hides its state from git, which would hide the samples too.
  for (const path of filesUnder(from).filter((it) => !it.endsWith(".gitignore"))) {
    const bytes = readFileSync(join(from, path));
    const replaced = bytes.includes(0)
      ? bytes
      : pairs.reduce((text, [old, next]) => text.replaceAll(old, next), bytes.toString());
    mkdirSync(dirname(join(to, path)), { recursive: true });
    writeFileSync(join(to, path), replaced);
  }
}

/** The history's index knows reports and folders of stages by their times, which git doesn't keep. */
export function resetTimes(state: string): void {
  for (const path of readdirSync(state, { recursive: true, encoding: "utf8" })) {
    utimesSync(join(state, path), 1e9, 1e9);
  }
}
