import { posix } from "node:path";
import { listDependencies, parseManifest } from "../manifest.ts";
import { type Change, listAncestors, mayAffect } from "../projects.ts";

/** A change to a package can break the repository's packages that use it, so they count as changed. */
export async function includeDependents(change: Change): Promise<Change> {
  const affecting = change.changed.filter(mayAffect("javascript"));
  const paths = [...change.paths].filter((path) => posix.basename(path) === "package.json");
  if (affecting.length === 0 || paths.length < 2) return change;
  const names = new Map<string, string | undefined>();
  const uses: { folder: string; name: string }[] = [];
  for (const path of paths) {
    const folder = posix.dirname(path);
    const manifest = parseManifest(await change.readText(path));
    names.set(folder, manifest?.name);
    const used = Object.keys(listDependencies(manifest));
    uses.push(...used.map((name) => ({ folder, name })));
  }
  const users = Map.groupBy(uses, ({ name }): string | undefined => name);
  const owners = affecting.flatMap(
    (path) => listAncestors(posix.dirname(path)).find((folder) => names.has(folder)) ?? [],
  );
  const reached = new Set(owners);
  const added: string[] = [];
  for (const folder of reached) {
    for (const user of users.get(names.get(folder)) ?? []) {
      if (!reached.has(user.folder)) added.push(posix.join(user.folder, "package.json"));
      reached.add(user.folder);
    }
  }
  return { ...change, changed: [...change.changed, ...added] };
}
