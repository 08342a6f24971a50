import { existsSync } from "node:fs";
import { join } from "node:path";
import { formatList } from "@revtrace/core/internal";
import { splitRecords } from "./git.ts";
import type { Location } from "./location.ts";
import type { Sandbox } from "./sandbox.ts";
import { decodePath, MARKED } from "./snapshot.ts";

/**
 * The edited files that git was told not to look at, which no diff of the working tree shows.
 * It takes their marks off in the sandbox's index.
 */
export async function hiddenEdits(
  { root }: Location,
  { git }: Sandbox,
  config: readonly string[],
  filtered: ReadonlySet<string> = new Set(),
): Promise<string[]> {
  const run = (args: string[], input?: string[]): Promise<string[]> =>
    git.run([...config, ...args], { input }).then(splitRecords);
  const marked = (await run(["ls-files", "-z", "-v"]))
    .filter((record) => MARKED.test(record))
    .map((record) => record.slice(2))
    // Without its filter, a file always looks edited.
    .filter((rawPath) => !filtered.has(decodePath(rawPath)))
    // A sparse checkout marks every file that it leaves out.
    .filter((rawPath) => existsSync(join(root, decodePath(rawPath))));
  if (marked.length === 0) return [];

  for (const unmark of ["--no-assume-unchanged", "--no-skip-worktree"]) {
    await run(["update-index", unmark, "-z", "--stdin"], marked);
  }
  const edited = new Set(await run(["diff", "--ignore-submodules", "--name-only", "-z"]));
  return marked.filter((rawPath) => edited.has(rawPath)).map(decodePath);
}

export function hiddenEditsWarning(paths: readonly string[]): string {
  return (
    `Uncommitted edits to ${formatList(paths, 5)} were left out, since ` +
    "git was told to ignore them. To review them, take the mark off with `git update-index` and " +
    "--no-assume-unchanged or --no-skip-worktree."
  );
}
