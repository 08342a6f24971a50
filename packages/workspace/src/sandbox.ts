import { createHash } from "node:crypto";
import { mkdir, mkdtemp, realpath, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createGit, type Git } from "./git.ts";
import type { Location } from "./location.ts";

/** These outrank every `.gitattributes`, which could otherwise hide a file's lines. */
const ATTRIBUTES = "* !diff !filter !ident !working-tree-encoding\n";

export interface Sandbox {
  /** The temporary git folder. Its index starts out empty. */
  folder: string;
  git: Git;
}

export async function withTempFolder<T>(use: (folder: string) => Promise<T>): Promise<T> {
  const folder = await realpath(await mkdtemp(join(tmpdir(), "revtrace-")));
  try {
    return await use(folder);
  } finally {
    // What a check made impossible to remove must not cost its result.
    await rm(folder, { recursive: true, force: true, maxRetries: 3 }).catch(() => {});
  }
}

/**
 * Lends a temporary git folder that shares only the repository's objects. With none of the
 * user's config, git has no setting to change its output, and no hook, filter or driver to run.
 */
export function withSandbox<T>(
  location: Location,
  workTree: string | undefined,
  use: (sandbox: Sandbox) => Promise<T>,
): Promise<T> {
  return withTempFolder(async (folder) => {
    await Promise.all(["refs", "info", "empty"].map((name) => mkdir(join(folder, name))));
    const config = `[core]\nrepositoryFormatVersion = 1\n[extensions]\nobjectFormat = ${location.objectFormat}\n`;
    await Promise.all([
      writeFile(join(folder, "HEAD"), "ref: refs/heads/none\n"),
      writeFile(join(folder, "config"), config),
      writeFile(join(folder, "info", "attributes"), ATTRIBUTES),
    ]);
    const root = workTree ?? join(folder, "empty");
    const git = createGit(root, {
      GIT_DIR: folder,
      GIT_WORK_TREE: root,
      GIT_OBJECT_DIRECTORY: join(location.commonDir, "objects"),
      GIT_ATTR_NOSYSTEM: "1",
      GIT_CONFIG_NOSYSTEM: "1",
      GIT_CONFIG_GLOBAL: join(folder, "none"),
      GIT_CONFIG_COUNT: undefined,
      GIT_CONFIG_PARAMETERS: undefined,
      XDG_CONFIG_HOME: join(folder, "empty"),
    });
    return use({ folder, git });
  });
}

/** Enters files in the sandbox's index without reading or storing their content. */
export async function addToIndex(
  { git }: Sandbox,
  files: readonly { rawPath: string; object: string; mode?: string }[],
): Promise<void> {
  if (files.length === 0) return;
  const input = files.map(
    ({ rawPath, object, mode = "100644" }) => `${mode} ${object}\t${rawPath}`,
  );
  await git.run(["update-index", "-z", "--index-info"], { input });
}

export function emptyObject({ objectFormat }: Location, type: "blob" | "tree"): string {
  return createHash(objectFormat).update(`${type} 0\0`).digest("hex");
}
