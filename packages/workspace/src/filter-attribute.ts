// Which git filter each path has. Git matches the patterns, and no filter runs.
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { type Git, splitRecords } from "./git.ts";
import type { Location } from "./location.ts";
import { addToIndex, withSandbox } from "./sandbox.ts";
import { decodePath, type Snapshot } from "./snapshot.ts";

/** The name of each filtered path's filter. */
export type FilterNames = Map<string, string>;

/** Filters that keep nothing secret: Git LFS, and the tools that strip a notebook's outputs. */
const OPEN_FILTER = /^(?:lfs$|nb)|notebook|jupyter|ipynb/i;

export function mayKeepSecrets(filterName: string): boolean {
  return !OPEN_FILTER.test(filterName);
}

/** The filters set by the base's `.gitattributes` and `info/attributes`, which a change can't edit. */
export async function findTrustedFilters(
  location: Location,
  base: Snapshot,
  side: Snapshot,
): Promise<FilterNames> {
  const files = [...(await base.entries())].flatMap(([path, { rawPath, object }]) =>
    object && /(?:^|\/)\.gitattributes$/.test(path) ? { path, rawPath, object } : [],
  );
  const [local, ...committed] = await Promise.all([
    readFile(join(location.commonDir, "info", "attributes")).catch(() => null),
    ...files.map(({ path }) => base.readBytes(path)),
  ]);
  if (![local, ...committed].some((bytes) => bytes?.includes("filter="))) return new Map();
  const rawPaths = Array.from((await side.entries()).values(), ({ rawPath }) => rawPath);
  return withSandbox(location, undefined, async (sandbox) => {
    await writeFile(join(sandbox.folder, "info", "attributes"), local ?? "");
    await addToIndex(sandbox, files);
    return askGit(sandbox.git, rawPaths, "--cached");
  });
}

/** The filters set by the attributes on disk, in the index and in the user's own config. */
export async function findLocalFilters(
  { git }: Location,
  rawPaths: readonly string[],
): Promise<FilterNames> {
  const found = await Promise.all([askGit(git, rawPaths, "--cached"), askGit(git, rawPaths)]);
  return new Map(found.flatMap((names) => [...names]));
}

/** Most clones have no such filter, so the paths are listed only when needed. */
export async function findSecretPaths(
  location: Location,
  listPaths: () => string[],
): Promise<string[]> {
  const args = ["config", "-z", "--name-only", "--get-regexp", "^filter\\."];
  const keys = splitRecords(await location.git.run(args, { allowExits: [1] }));
  const names = keys.map((key) => key.slice("filter.".length, key.lastIndexOf(".")));
  const secretFilters = new Set(names.filter(mayKeepSecrets));
  if (location.bare || secretFilters.size === 0) return [];
  const inside = listPaths().filter((path) => !/^\/|^$|\0|(?:^|\/)\.\.(?:\/|$)/.test(path));
  const rawPaths = inside.map((path) => Buffer.from(path).toString("latin1"));
  const filters = await findLocalFilters(location, rawPaths);
  return [...filters].filter(([, name]) => secretFilters.has(name)).map(([path]) => path);
}

async function askGit(
  git: Git,
  rawPaths: readonly string[],
  ...flags: string[]
): Promise<FilterNames> {
  const input = Buffer.from(rawPaths.map((rawPath) => `${rawPath}\0`).join(""), "latin1");
  const args = ["check-attr", ...flags, "-z", "--stdin", "filter"];
  const fields = splitRecords(await git.run(args, { input }));
  const names: FilterNames = new Map();
  // Each path gets three fields: the path, the attribute and its value.
  for (let at = 0; at < fields.length; at += 3) {
    const name = fields[at + 2] ?? "";
    if (!/^(?:unspecified|unset|set|)$/.test(name)) names.set(decodePath(fields[at] ?? ""), name);
  }
  return names;
}
