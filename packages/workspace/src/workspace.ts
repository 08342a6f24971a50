import { posix } from "node:path";
import type { Workspace } from "@revtrace/core";
import { identifyContents } from "./content-ids.ts";
import { readExemptions } from "./exemptions.ts";
import type { GuardedSnapshots } from "./guarded-snapshots.ts";
import type { Location } from "./location.ts";
import { searchSnapshot } from "./search.ts";
import type { Snapshot } from "./snapshot.ts";

/** Links and exemptions come from `trusted`, which differs from the base side only in a fix. */
export function createWorkspace(
  location: Location,
  sides: GuardedSnapshots,
  trusted: Snapshot = sides.base,
): Workspace {
  return {
    readFile: (path, revision) => sides[revision].readText(posix.normalize(path)),
    readBaseLink: (path) => trusted.readLink(posix.normalize(path)),
    listBaseFolders: async (name) =>
      [...(await trusted.entries()).keys(), ...(await trusted.links())].filter((path) =>
        `/${path}`.includes(`/${name}/`),
      ),
    describeFile: (path, revision) => sides[revision].describe(posix.normalize(path)),
    listFiles: async () => [...(await sides.head.entries()).keys()].sort(),
    search: (query) => searchSnapshot(location, sides.head, query),
    identifySearchable: (paths) => identifyContents(location, sides.head, paths),
    exemptions: (paths) => readExemptions(location, { ...sides, base: trusted }, paths),
  };
}
