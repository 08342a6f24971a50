import {
  diagnoseLockfile,
  type LockfileEntry as Entry,
  getPackageName,
  isWeakChecksum,
  type LockfileChange,
  labelEntry,
  type SideLine,
} from "@revtrace/core/internal";
import { describeJump, findPredecessor, listReleases, type Release } from "./releases.ts";
import { compareVersions } from "./versions.ts";

/** What a lockfile's change does beyond moving its packages to later releases. */
export interface Doubt {
  note: string;
  /** Undefined when it is about the whole file. */
  line?: SideLine | undefined;
}

const COMMIT = /[\da-f]{40}/g;
const ARCHIVE = /^(.+?)-(\d[^-]*)(?:-.+\.whl|\.tar\.gz|\.zip)$/;
const VERSION = /(?<![\w.])\d+(?:\.\d+)+/;
const WORD = /@?[\w.-]+(?:\/[\w.-]+)*/g;
const VERSION_OR_DIGEST = /^@?(?:v?\d+(?:\.|$)|[\da-f]{32,}$)/;
/** The formats' own words on the lines that name dependencies. */
const KEYWORD =
  /^(?:(?:dev|peer|optional)?[dD]ependencies(?:Meta)?|transitivePeerDependencies|optional(?:Peers)?|dev|specifier|version|languageName|node|npm|os|cpu|true|false|x)$/;

/** Empty for a routine change, in which each new checksum stands beside a later version. */
export function findDoubts(path: string, lockfile: LockfileChange): Doubt[] {
  const { before, after, isUnderstood } = lockfile;
  if (!isUnderstood) {
    return [{ note: "a change that can't be read as a bump", line: after.unknown[0] }];
  }
  const findings = diagnoseLockfile(path, before.entries, after.entries);
  const scripted = after.entries.filter((entry) => entry.gainsInstallScript);
  return [
    ...findings.map(({ title }) => ({ note: title.replace(/^A/, "a") })),
    ...scripted.map((entry) => ({ note: `a new install script in ${labelEntry(entry)}` })),
    ...findReleaseDoubts(before.entries, after.entries),
    ...findStrayLines(before.entries, after.entries),
    ...findUnlistedChecksums(before.entries),
    ...findNewRequirements(lockfile),
    ...findLoweredRequirements(lockfile),
  ];
}

function* findReleaseDoubts(before: readonly Entry[], after: readonly Entry[]): Generator<Doubt> {
  const [old, now] = [listReleases(before), listReleases(after)];
  for (const [name, releases] of now) {
    const [pasts = [], kept] = [old.get(name), new Set(releases.map(({ version }) => version))];
    for (const release of releases) {
      const past = findPredecessor(release, pasts, kept);
      const note = past ? compareReleases(past, release) : "a new package";
      if (note) yield { note: `${note}: ${name} ${release.version}`.trim(), line: release.line };
    }
  }
}

function compareReleases(past: Release, release: Release): string | null {
  if (!release.sources.every((source) => isSameSource(source, release, past))) {
    return "another source";
  }
  const hasLost = (key: "sources" | "checksums"): boolean =>
    release[key].length === 0 && past[key].some(({ line }) => line.changed);
  if (hasLost("sources")) return "another source";
  if (hasLost("checksums")) return "a lost checksum";

  const known = new Set(past.checksums.map(({ value }) => value));
  if (past.version === release.version) {
    const isNew = release.checksums.some(({ value }) => !known.has(value));
    return isNew ? "a new checksum under the same version" : null;
  }
  // Two releases of a Go module may well have the same go.mod.
  if (release.checksums.some(({ value, file }) => known.has(value) && file !== "/go.mod")) {
    return "a new version with the same checksum";
  }
  const isWeak = ({ checksums }: Release): boolean =>
    checksums.length > 0 && checksums.every(isWeakChecksum);
  if (isWeak(release) && !isWeak(past) && known.size > 0) return "a weaker checksum";
  return describeJump(past.version, release.version);
}

/** One host may serve many owners, so outside the public registry the whole address counts. */
function isSameSource(source: Release["sources"][number], now: Release, past: Release): boolean {
  const { kind, address, fetches, line } = source;
  if (!line.changed) return true;
  if (kind === "registry" && fetches) {
    // Unlike PyPI, npm takes `a.b` and `a-b` for two packages.
    const spell = /\.(?:whl|tar\.gz|zip)$/.test(address) ? normalizeName : String;
    const isItself = spell(fetches.name) === spell(now.name) && fetches.version === now.version;
    return isItself && past.sources.every((old) => old.kind === "registry");
  }
  const toShape = (text: string, { version }: Release): string =>
    kind === "git" || past.version === now.version
      ? text
      : text.replace(COMMIT, "").replaceAll(version, "");
  return past.sources.some((old) => toShape(old.address, past) === toShape(address, now));
}

/** A checksum or a source that the hunks tie to no release could be that of any. */
function* findStrayLines(before: readonly Entry[], after: readonly Entry[]): Generator<Doubt> {
  const toKey = (name = "", version = ""): string => `${normalizeName(name)} ${version}`;
  const listKeys = (entries: readonly Entry[]): Set<string> =>
    new Set(entries.map(({ name, version }) => toKey(name, version)));
  const [old, now] = [listKeys(before), listKeys(after)];
  for (const entry of after) {
    const isNamed = getPackageName(entry) !== undefined && entry.version !== undefined;
    // A Python archive's file name says whose it is, wherever the hunk starts.
    const isTied = (file = ""): boolean => {
      const [, name, version] = ARCHIVE.exec(file) ?? [];
      return name ? now.has(toKey(name, version)) && !old.has(toKey(name, version)) : isNamed;
    };
    const stray =
      entry.checksums.find(({ line, file }) => line.changed && !isTied(file)) ??
      entry.sources.find(({ line }) => line.changed && !isNamed);
    if (stray) yield { note: "a checksum or source of no new version", line: stray.line };
  }
}

/** Pipenv puts the version last, so a hunk can take a package's checksums and stop short of it. */
function* findUnlistedChecksums(before: readonly Entry[]): Generator<Doubt> {
  for (const { listed, line, checksums } of before) {
    const isCut = listed && !line?.changed && checksums.some((checksum) => checksum.line.changed);
    if (isCut) yield { note: "a lost checksum" };
  }
}

/** Python takes these spellings for one name. */
function normalizeName(name: string): string {
  return name.toLowerCase().replace(/[-_.]+/g, "-");
}

/** A package that is asked for but not locked is fetched by an install that isn't frozen. */
function* findNewRequirements({ before, after }: LockfileChange): Generator<Doubt> {
  // The first word is a name or a path, even one such as `1.js`.
  const listWords = (text: string): string[] =>
    (text.match(WORD) ?? []).filter(
      (word, at) => (at === 0 || !VERSION_OR_DIGEST.test(word)) && !KEYWORD.test(word),
    );
  const known = new Set([
    ...before.entries.flatMap(({ name }) => name ?? []),
    ...before.requirements.flatMap(({ text }) => listWords(text)),
  ]);
  for (const { text, line } of after.requirements) {
    const word = listWords(text).find((each) => !known.has(each));
    if (word) yield { note: `a new dependency: ${word}`, line };
  }
}

/** In pnpm, such a line alone can point a dependency at an older release that is already locked. */
function* findLoweredRequirements({ before, after }: LockfileChange): Generator<Doubt> {
  const [old, now] = [before, after].map(({ requirements }) =>
    Map.groupBy(
      requirements.filter(({ line }) => line.changed),
      ({ text }) => text.split(VERSION, 1)[0],
    ),
  );
  for (const [start, group] of now ?? []) {
    for (const [at, { text, line }] of group.entries()) {
      const past = old?.get(start)?.[at] ?? old?.get(start)?.[0];
      const [from, to] = [past?.text.match(VERSION)?.[0], text.match(VERSION)?.[0]];
      if (from && to && compareVersions(to, from) < 0) yield { note: "a downgrade", line };
    }
  }
}
