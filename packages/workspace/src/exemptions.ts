import { type Exemption, hasGeneratedMarker, vendorFolderOf } from "@revtrace/core";
import { recordsOf } from "./git.ts";
import type { Location } from "./location.ts";
import { addToIndex, withSandbox } from "./sandbox.ts";
import { pathOf, type Snapshot } from "./snapshot.ts";

/** What `.gitattributes` says of a path. False overrules a folder's name or a marker. */
type Declared = Partial<Record<Exemption, boolean>>;

export async function exemptionsAt(
  location: Location,
  base: Snapshot,
  paths: readonly string[],
): Promise<Map<string, Exemption>> {
  const vendorFolders = new Set(Array.from((await base.entries()).keys(), vendorFolderOf));
  vendorFolders.delete(undefined);
  const declared = await declaredAt(location, base, paths);

  async function exemptionOf(path: string): Promise<Exemption | undefined> {
    const { generated, vendored } = declared.get(path) ?? {};
    if (generated) return "generated";
    if (vendored ?? vendorFolders.has(vendorFolderOf(path))) return "vendored";
    if (generated === false) return undefined;
    return hasGeneratedMarker((await base.readText(path)) ?? "") ? "generated" : undefined;
  }

  const found = await Promise.all(paths.map(async (path) => [path, await exemptionOf(path)]));
  return new Map(found.filter((pair): pair is [string, Exemption] => pair[1] !== undefined));
}

/** Git matches the patterns itself, in an index that holds only the base's `.gitattributes`. */
async function declaredAt(
  location: Location,
  base: Snapshot,
  paths: readonly string[],
): Promise<Map<string, Declared>> {
  const files: { rawPath: string; object: string }[] = [];
  for (const [path, { rawPath, object }] of await base.entries()) {
    if (!object || !/(?:^|\/)\.gitattributes$/.test(path)) continue;
    files.push({ rawPath, object });
  }
  const declared = new Map<string, Declared>();
  const texts = await Promise.all(files.map(({ rawPath }) => base.readText(pathOf(rawPath))));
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
  const fields = recordsOf(output);
  for (const [index, path] of inside.entries()) {
    const [generated, vendored] = [2, 5].map((field) => truthOf(fields[index * 6 + field]));
    declared.set(path, { generated, vendored });
  }
  return declared;
}

function truthOf(value: string | undefined): boolean | undefined {
  if (value === "set" || value === "true") return true;
  return value === "unset" || value === "false" ? false : undefined;
}
