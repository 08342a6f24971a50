import { posix } from "node:path";
import type { Exemption } from "@revtrace/core";
import { type DeclaredExemptions, findExemptions } from "@revtrace/core/internal";
import { readBaseAttributes, toRawPaths } from "./attributes.ts";
import type { Location } from "./location.ts";
import type { Snapshot, Snapshots } from "./snapshot.ts";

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

async function readDeclaredExemptions(
  location: Location,
  base: Snapshot,
  paths: readonly string[],
): Promise<Map<string, DeclaredExemptions>> {
  const names = ["linguist-generated", "linguist-vendored"];
  const found = await readBaseAttributes(location, base, async () => toRawPaths(paths), names);
  const declared = new Map<string, DeclaredExemptions>();
  for (const [path, values] of found) {
    const [generated, vendored] = values.map(parseAttributeValue);
    declared.set(path, { generated, vendored });
  }
  return declared;
}

function parseAttributeValue(value: string): boolean | undefined {
  if (value === "set" || value === "true") return true;
  return value === "unset" || value === "false" ? false : undefined;
}
