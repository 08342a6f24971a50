import { mkdir, mkdtemp, realpath, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, isAbsolute, join, relative, sep } from "node:path";
import { DiffTooLargeError } from "@revtrace/core";
import { gitDiff } from "../git-diff.ts";
import type { Location } from "../location.ts";
import type { Revisions } from "../revisions.ts";
import { withSandbox } from "../sandbox.ts";

export async function withTempFolder<T>(use: (folder: string) => Promise<T>): Promise<T> {
  const folder = await realpath(await mkdtemp(join(tmpdir(), "revtrace-")));
  try {
    return await use(folder);
  } finally {
    // What a check made impossible to remove must not cost its result.
    await rm(folder, { recursive: true, force: true, maxRetries: 3 }).catch(() => {});
  }
}

/** Lends a folder that holds the head revision: the working tree if it does, or else a copy. */
export async function withCheckout<T>(
  location: Location,
  revisions: Revisions,
  use: (root: string) => Promise<T>,
): Promise<T> {
  if (await isCheckedOut(location, revisions)) return use(location.root);
  return withTempFolder(async (temp) => {
    const root = join(temp, basename(location.root));
    await mkdir(root);
    const { head } = revisions;
    const list = head === "index" ? ["ls-files", "-z", "--stage"] : ["ls-tree", "-z", "-r", head];
    const input = await location.git.run(list);
    await withSandbox(location, root, async ({ git }) => {
      await git.run(["update-index", "-z", "--index-info"], { input });
      await git.run(["checkout-index", "--all"]);
    });
    return use(root);
  });
}

/** Two trees are the same when they differ from a third in the same way. */
async function isCheckedOut(location: Location, { base, head }: Revisions): Promise<boolean> {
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

/** The path as git writes it, or undefined when it leads out of `root`. */
export function pathWithin(root: string, absolutePath: string): string | undefined {
  const path = relative(root, absolutePath);
  const parts = path.split(sep);
  return parts[0] === ".." || isAbsolute(path) ? undefined : parts.join("/");
}
