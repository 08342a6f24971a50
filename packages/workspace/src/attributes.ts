// What `.gitattributes` files say of a path. Git matches the patterns, and no filter runs.
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { type Git, splitRecords } from "./git.ts";
import type { Location } from "./location.ts";
import { addToIndex, withSandbox } from "./sandbox.ts";
import { decodePath, type Snapshot } from "./snapshot.ts";

/** For each path, the attributes' values in the order asked: `set`, `unset`, `unspecified` or a text. */
export type Attributes = Map<string, string[]>;

export async function readAttributes(
  git: Git,
  rawPaths: string[],
  names: string[],
  ...flags: string[]
): Promise<Attributes> {
  const args = ["check-attr", ...flags, "-z", "--stdin", ...names];
  const fields = splitRecords(await git.run(args, { input: rawPaths }));
  const attributes: Attributes = new Map();
  // Each attribute of each path gets three fields: the path, the attribute and its value.
  for (let at = 0; at < fields.length; at += 3 * names.length) {
    const values = names.map((_, index) => fields[at + 3 * index + 2] ?? "");
    attributes.set(decodePath(fields[at] ?? ""), values);
  }
  return attributes;
}

/**
 * By the base's `.gitattributes` alone, which a change can't edit, and then the `overrides`. Most
 * repositories name none of the attributes, so the paths are listed only when needed.
 */
export async function readBaseAttributes(
  location: Location,
  base: Snapshot,
  listRawPaths: () => Promise<string[]>,
  names: string[],
  overrides: Buffer | string = "",
): Promise<Attributes> {
  const files = [...(await base.entries())].flatMap(([path, { rawPath, object }]) =>
    object && /(?:^|\/)\.gitattributes$/.test(path) ? { path, rawPath, object } : [],
  );
  const texts = [overrides, ...(await Promise.all(files.map(({ path }) => base.readBytes(path))))];
  if (!texts.some((text) => names.some((name) => text?.includes(name)))) return new Map();
  return withSandbox(location, undefined, async (sandbox) => {
    await writeFile(join(sandbox.folder, "info", "attributes"), overrides);
    await addToIndex(sandbox, files);
    return readAttributes(sandbox.git, await listRawPaths(), names, "--cached");
  });
}

/** The paths as git stores them, without those that it would refuse as outside the repository. */
export function toRawPaths(paths: readonly string[]): string[] {
  const inside = paths.filter((path) => !/^\/|^$|\0|(?:^|\/)\.\.(?:\/|$)/.test(path));
  return inside.map((path) => Buffer.from(path).toString("latin1"));
}
