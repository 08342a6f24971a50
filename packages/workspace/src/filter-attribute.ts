// Which git filter each path has.
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { type Attributes, readAttributes, readBaseAttributes, toRawPaths } from "./attributes.ts";
import { splitRecords } from "./git.ts";
import type { Location } from "./location.ts";
import type { Snapshot } from "./snapshot.ts";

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
  const local = await readFile(join(location.commonDir, "info", "attributes")).catch(() => "");
  const listRawPaths = async (): Promise<string[]> =>
    Array.from((await side.entries()).values(), ({ rawPath }) => rawPath);
  return toFilterNames(await readBaseAttributes(location, base, listRawPaths, ["filter"], local));
}

/** The filters set by the attributes on disk, in the index and in the user's own config. */
export async function findLocalFilters(
  { git }: Location,
  rawPaths: string[],
): Promise<FilterNames> {
  const ask = (...flags: string[]): Promise<Attributes> =>
    readAttributes(git, rawPaths, ["filter"], ...flags);
  return toFilterNames(...(await Promise.all([ask("--cached"), ask()])));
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
  const filters = await findLocalFilters(location, toRawPaths(listPaths()));
  return [...filters].filter(([, name]) => secretFilters.has(name)).map(([path]) => path);
}

function toFilterNames(...found: Attributes[]): FilterNames {
  const names: FilterNames = new Map();
  for (const [path, [name = ""]] of found.flatMap((attributes) => [...attributes])) {
    if (!/^(?:unspecified|unset|set|)$/.test(name)) names.set(path, name);
  }
  return names;
}
