import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { DiffTooLargeError, type FileDiff, MAX_DIFF_BYTES, parseDiff } from "@revtrace/core";
import type { CollectOptions } from "./collect-diff.ts";
import { quoteSides } from "./diff-names.ts";
import { runDiff } from "./git-diff.ts";
import type { Sandbox } from "./sandbox.ts";
import type { Snapshots } from "./snapshot.ts";

const BINARY_NOTICE = "\nBinary files ";

/** Gives hunks to the files that git took for binary but are text: with a NUL, or in UTF-16. */
export async function revealText(
  diff: string,
  { folder, git }: Sandbox,
  { base, head }: Snapshots,
  { withheld, loadIgnored }: CollectOptions,
): Promise<string> {
  if (!diff.includes(BINARY_NOTICE)) return diff;
  const isIgnored = await loadIgnored?.();
  const sections = splitIntoFiles(diff);
  const [oldFolder, newFolder] = [join(folder, "old"), join(folder, "new")];
  await Promise.all([mkdir(oldFolder), mkdir(newFolder)]);

  const textFiles = new Map<number, FileDiff>();
  for (const [index, section] of sections.entries()) {
    const [file] = section.includes(BINARY_NOTICE) ? parseDiff(section).files : [];
    if (!file || withheld?.has(file.path)) continue;
    if (isIgnored?.(file.path) && isIgnored(file.previousPath ?? file.path)) continue;
    const after = file.change === "deleted" ? "" : await head.readText(file.path);
    if (after === null) continue;
    const before =
      file.change === "added" ? "" : await base.readText(file.previousPath ?? file.path);
    if (before === null && file.change === "deleted") continue;
    // Text that replaces a binary is all new.
    await writeFile(join(oldFolder, String(index)), before ?? "");
    await writeFile(join(newFolder, String(index)), after);
    textFiles.set(index, file);
  }
  if (textFiles.size === 0) return diff;

  const args = ["diff", "--no-index", "--no-renames", "--text", oldFolder, newFolder];
  for (const section of splitIntoFiles(await runDiff(git, args))) {
    const index = Number(/(\d+)"?\n/.exec(section)?.[1]);
    const [file, original] = [textFiles.get(index), sections[index]];
    if (!file || !original) continue;
    const header = original.slice(0, original.indexOf(BINARY_NOTICE));
    const [before, after] = quoteSides(file);
    const hunks = section.slice(section.indexOf("\n@@ "));
    sections[index] = `${header}\n--- ${before}\n+++ ${after}${hunks}`;
  }
  const revealed = sections.join("");
  if (Buffer.byteLength(revealed) > MAX_DIFF_BYTES) throw new DiffTooLargeError();
  return revealed;
}

function splitIntoFiles(diff: string): string[] {
  return diff.split(/(?<=\n)(?=diff --git )/);
}
