import { existsSync } from "node:fs";
import { cp, lstat, mkdir, readdir, realpath, symlink } from "node:fs/promises";
import { join, posix } from "node:path";
import { pathWithin } from "../path-within.ts";
import { VIRTUAL_ENVIRONMENTS } from "./environment.ts";
import { listAncestors } from "./projects.ts";

/** Makes what is installed in the working tree reachable from the same places in its copy. */
export async function linkDependencies(
  original: string,
  copy: string,
  paths: Iterable<string>,
): Promise<void> {
  const isFree = async (path: string): Promise<boolean> =>
    existsSync(join(original, path)) && !(await lstat(join(copy, path)).catch(() => undefined));

  /** Links each package by itself, so that the repository's own resolve to the copy. */
  async function linkPackages(folder: string): Promise<void> {
    await mkdir(join(copy, folder));
    for (const entry of await readdir(join(original, folder), { withFileTypes: true })) {
      const path = join(folder, entry.name);
      if (entry.name.startsWith("@") && entry.isDirectory()) {
        await linkPackages(path);
      } else if (entry.name === ".bin" && entry.isDirectory()) {
        // Its links are relative, so a copied one starts the copy's version of an own command.
        await cp(join(original, path), join(copy, path), {
          recursive: true,
          verbatimSymlinks: true,
        });
      } else if (existsSync(join(original, path))) {
        const target = await realpath(join(original, path));
        const own = pathWithin(original, target);
        const isOwn = own !== undefined && !own.split("/").includes("node_modules");
        await symlink(isOwn ? join(copy, own) : target, join(copy, path), "junction");
      }
    }
  }

  const parents = new Set([...paths].map((path) => posix.dirname(path)));
  for (const folder of new Set([...parents].flatMap(listAncestors))) {
    const modules = join(folder, "node_modules");
    if (await isFree(modules)) await linkPackages(modules);
    for (const path of VIRTUAL_ENVIRONMENTS.map((name) => join(folder, name))) {
      if (await isFree(path)) await symlink(join(original, path), join(copy, path), "junction");
    }
  }
}
