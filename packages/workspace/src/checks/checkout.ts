import { constants, cp, lstat, mkdir, realpath, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { DiffTooLargeError } from "@revtrace/core";
import { splitRecords } from "../git.ts";
import { gitDiff } from "../git-diff.ts";
import type { Location } from "../location.ts";
import type { Revisions } from "../revisions.ts";
import { withSandbox, withTempFolder } from "../sandbox.ts";
import { decodePath } from "../snapshot.ts";

/** Runs a callback in a temporary copy of a revision, in which `edited` replaces some files. */
export function withCopy<T>(
  location: Location,
  revision: Revisions["head"],
  { name, edited }: { name: string; edited?: ReadonlyMap<string, Buffer> | undefined },
  use: (root: string) => Promise<T>,
): Promise<T> {
  return withTempFolder(async (temp) => {
    const root = join(temp, name);
    await mkdir(root);
    await (revision === "working-tree"
      ? copyWorkingTree(location, root)
      : checkOut(location, revision, root));
    for (const [path, bytes] of edited ?? []) {
      const file = join(root, path);
      if ((await realpath(file)) !== file) throw new Error(`${path} has become a symlink`);
      await writeFile(file, bytes);
    }
    return use(root);
  });
}

async function checkOut(location: Location, head: string, root: string): Promise<void> {
  const list = head === "index" ? ["ls-files", "-z", "--stage"] : ["ls-tree", "-z", "-r", head];
  const input = await location.git.run(list);
  await withSandbox(location, root, async ({ git }) => {
    await git.run(["update-index", "-z", "--index-info"], { input });
    await git.run(["checkout-index", "--all"]);
  });
}

/** What git doesn't ignore, less submodules and whatever lies behind a symlink. */
async function copyWorkingTree({ git, root: original }: Location, root: string): Promise<void> {
  const listed = await git.run(["ls-files", "-z", "--cached", "--others", "--exclude-standard"]);
  for (const path of new Set(splitRecords(listed).map(decodePath))) {
    const file = join(original, path);
    const stats = await lstat(file).catch(() => undefined);
    if (!stats?.isFile() && !stats?.isSymbolicLink()) continue;
    if ((await realpath(dirname(file))) !== dirname(file)) continue;
    await cp(file, join(root, path), { verbatimSymlinks: true, mode: constants.COPYFILE_FICLONE });
  }
}

/** Whether the working tree equals the revision, told by comparing both with a third tree. */
export async function isCheckedOut(
  location: Location,
  { base, head }: Revisions,
): Promise<boolean> {
  if (head === "working-tree") return true;
  if (location.bare) return false;
  const diffTo = (end: Revisions["head"]): Promise<string> =>
    withSandbox(location, location.root, async (sandbox) => {
      return (await gitDiff(location, sandbox, { base, head: end })).diff;
    });
  try {
    return (await diffTo("working-tree")) === (await diffTo(head));
  } catch (error) {
    if (error instanceof DiffTooLargeError) return false;
    throw error;
  }
}
