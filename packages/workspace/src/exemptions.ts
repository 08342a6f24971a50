import { posix } from "node:path";
import type { Exemption } from "@revtrace/core";
import { type DeclaredExemptions, findExemptions } from "@revtrace/core/internal";
import { splitRecords } from "./git.ts";
import type { Location } from "./location.ts";
import { addToIndex, withSandbox } from "./sandbox.ts";
import { decodePath, type Snapshot, type Snapshots } from "./snapshot.ts";

export async function readExemptions(
  location: Location,
  { base, head }: Snapshots,
  paths: readonly string[],
): Promise<Map<string, Exemption>> {
  let folders: Promise<Set<string>> | undefined;
  async function hasFolder(path: string): Promise<boolean> {
    folders ??= listFolders(base);
    return (await folders).has(path);
  }
  return findExemptions(paths, {
    base: { read: (path) => base.readText(path), hasFolder },
    readHead: (path) => head.readText(path),
    declared: await readDeclaredExemptions(location, base, paths),
  });
}

async function listFolders(snapshot: Snapshot): Promise<Set<string>> {
  const folders = new Set<string>();
  for (const path of (await snapshot.entries()).keys()) {
    let folder = posix.dirname(path);
    for (; folder !== "." && !folders.has(folder); folder = posix.dirname(folder))
      folders.add(folder);
  }
  return folders;
}

/** Git matches the patterns itself, in an index that holds only the base's `.gitattributes`. */
async function readDeclaredExemptions(
  location: Location,
  base: Snapshot,
  paths: readonly string[],
): Promise<Map<string, DeclaredExemptions>> {
  const files: { rawPath: string; object: string }[] = [];
  for (const [path, { rawPath, object }] of await base.entries()) {
    if (!object || !/(?:^|\/)\.gitattributes$/.test(path)) continue;
    files.push({ rawPath, object });
  }
  const declared = new Map<string, DeclaredExemptions>();
  const texts = await Promise.all(files.map(({ rawPath }) => base.readText(decodePath(rawPath))));
  if (!texts.some((text) => text?.includes("linguist-"))) return declared;

  const inside = paths.filter((path) => !/^\/|^$|\0|(?:^|\/)\.\.(?:\/|$)/.test(path));
  const output = await withSandbox(location, undefined, async (sandbox) => {
    await addToIndex(sandbox, files);
    return sandbox.git.run(
      ["check-attr", "--cached", "-z", "--stdin", "linguist-generated", "linguist-vendored"],
      { input: inside.map((path) => `${path}\0`).join("") },
    );
  });
  // Each path gets two records of three fields: the path, the attribute and its value.
  const fields = splitRecords(output);
  for (const [index, path] of inside.entries()) {
    const [generated, vendored] = [2, 5].map((field) =>
      parseAttributeValue(fields[index * 6 + field]),
    );
    declared.set(path, { generated, vendored });
  }
  return declared;
}

function parseAttributeValue(value: string | undefined): boolean | undefined {
  if (value === "set" || value === "true") return true;
  return value === "unset" || value === "false" ? false : undefined;
}
