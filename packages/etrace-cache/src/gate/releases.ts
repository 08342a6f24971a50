import {
  type LockfileEntry as Entry,
  getPackageName,
  type SideLine,
} from "@revtrace/core/internal";
import { compareVersions } from "./versions.ts";

/** All that one side of a lockfile's hunks says of one version of one package. */
export interface Release extends Pick<Entry, "checksums" | "sources"> {
  /** The package that is really installed. */
  name: string;
  version: string;
  line: SideLine | undefined;
}

const NUMBERS = /^v?(?<numbers>\d+(?:\.\d+)*)(?:-(?:0\.)?(?<time>\d{14})-[\da-f]{12})?(?<rest>.*)$/;

/** By package. One that is installed under another name counts as another package. */
export function listReleases(entries: readonly Entry[]): Map<string, Release[]> {
  const byName = Map.groupBy(
    entries.filter((entry) => getPackageName(entry) !== undefined && entry.version !== undefined),
    ({ name, alias = name }) => (name && name !== alias ? `${alias} as ${name}` : (alias ?? "")),
  );
  const toReleases = (group: Entry[]): Release[] =>
    Array.from(
      Map.groupBy(group, ({ version = "" }) => version),
      ([version, alike]) => ({
        name: alike.map(getPackageName)[0] ?? "",
        version,
        line: alike[0]?.line,
        checksums: alike.flatMap(({ checksums }) => checksums),
        sources: alike.flatMap(({ sources }) => sources),
      }),
    );
  return new Map(Array.from(byName, ([name, group]) => [name, toReleases(group)]));
}

/**
 * The release that this one is, or takes the place of. Of several, one that is not `kept` comes
 * first, and then the highest of the same major version, so that a downgrade can't hide.
 */
export function findPredecessor(
  { version }: Release,
  pasts: readonly Release[],
  kept: ReadonlySet<string>,
): Release | undefined {
  const same = pasts.find((past) => past.version === version);
  if (same) return same;
  const peers = pasts.filter((past) => getMajor(past.version) === getMajor(version));
  const gone = peers.filter((past) => !kept.has(past.version));
  const replaced = pasts.filter((past) => !kept.has(past.version));
  return [gone, replaced, peers, pasts]
    .find(({ length }) => length > 0)
    ?.reduce((a, b) => (compareVersions(toNumbers(a.version), toNumbers(b.version)) < 0 ? b : a));
}

/** Why going from one version to the other needs a full review; null for a routine bump. */
export function describeJump(from: string, to: string): string | null {
  if (compareVersions(toNumbers(to), toNumbers(from)) < 0) return "a downgrade";
  if (getMajor(from) !== getMajor(to)) return "a major bump";
  const [was, suffix] = [getSuffix(from), getSuffix(to)];
  const isLater = toNumbers(from) !== toNumbers(to);
  return suffix === "" || (suffix === was && isLater) ? null : "not a plain release";
}

/** The dotted numbers that order it, with the time of a Go pseudo-version last. */
export function toNumbers(version: string): string {
  const { numbers = "0", time } = NUMBERS.exec(version)?.groups ?? {};
  return time ? `${numbers}.${time}` : numbers;
}

export function getMajor(version: string): string {
  return toNumbers(version).replace(/\..*/, "");
}

/** Without its numbers and its build metadata. */
function getSuffix(version: string): string {
  const { rest = version, time } = NUMBERS.exec(version)?.groups ?? {};
  return (time ? "commit" : "") + rest.replace(/\+.*|\d/g, "");
}
