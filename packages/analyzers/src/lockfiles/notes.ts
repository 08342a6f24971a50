import {
  type LockfileEntry as Entry,
  formatList,
  getPackageName,
  getVersion,
  labelEntry,
} from "@revtrace/core/internal";
import semver, { type SemVer } from "semver";

const MAX_LISTED = 30;

/** What happened to the packages, in a few lines of bounded length. */
export function describeChanges(before: readonly Entry[], after: readonly Entry[]): string {
  const [old, now] = [versionsByName(before), versionsByName(after)];
  const marked: string[] = [];
  const moved: string[] = [];
  const added: string[] = [];
  const removed: string[] = [];
  for (const name of new Set([...old.keys(), ...now.keys()])) {
    const gone = [...(old.get(name) ?? [])].filter((version) => !now.get(name)?.has(version));
    const come = [...(now.get(name) ?? [])].filter((version) => !old.get(name)?.has(version));
    const [from, to] = [formatList(gone, 3, " and "), formatList(come, 3, " and ")];
    const mark = classifyJump(gone, come);
    if (mark) marked.push(`${name} ${from} → ${to} (${mark})`);
    else if (from && to) moved.push(`${name} ${from} → ${to}`);
    else if (to) added.push(`${name} ${to}`);
    else if (from) removed.push(`${name} ${from}`);
  }
  const scripted = after.filter((entry) => entry.gainsInstallScript);
  const lines = Object.entries({
    "Major jumps and downgrades": marked,
    Added: added,
    Removed: removed,
    Moved: moved,
    "With a new install script": scripted.map(labelEntry),
  }).flatMap(([heading, items]) =>
    items.length ? `${heading}: ${formatList(items, MAX_LISTED)}` : [],
  );
  return lines.join("\n") || "No package was added, removed or moved.";
}

function versionsByName(entries: readonly Entry[]): Map<string, Set<string>> {
  const versions = new Map<string, Set<string>>();
  for (const entry of entries) {
    const [name, version] = [getPackageName(entry), getVersion(entry)];
    if (!name || !version || !isInstalled(entry)) continue;
    versions.set(name, (versions.get(name) ?? new Set<string>()).add(version));
  }
  return versions;
}

/** Go also lists the modules whose go.mod it only read, and pnpm names a package once more. */
function isInstalled({ checksums, repeated }: Entry): boolean {
  return checksums[0]?.file !== "/go.mod" && !(repeated && checksums.length === 0);
}

function classifyJump(gone: string[], come: string[]): "major" | "downgrade" | undefined {
  const [from, to] = [highest(gone), highest(come)];
  if (!from || !to) return undefined;
  if (to.compare(from) < 0) return "downgrade";
  return to.major > from.major ? "major" : undefined;
}

function highest(versions: string[]): SemVer | undefined {
  return versions
    .flatMap((version) => semver.parse(version) ?? semver.coerce(version, { loose: true }) ?? [])
    .sort(semver.rcompare)[0];
}
