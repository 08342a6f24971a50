import type { Diagnostic } from "../analyzer.ts";
import { cacheCalls } from "../cache-calls.ts";
import type { SideLine } from "../diff/sides.ts";
import type { Location } from "../finding.ts";
import { formatList } from "../wording.ts";
import { type Checksum, type Entry, getPackageName, getVersion, labelEntry } from "./entries.ts";
import {
  CHECKSUM_CHANGED,
  CHECKSUM_DROPPED,
  hostChanged,
  type Risk,
  SUBSTITUTED,
  unusualSource,
} from "./risks.ts";
import type { Source } from "./source.ts";

const WEAK_ALGORITHM = /^(?:sha1|md5|hex40)$/;

/** What is wrong with one package. Those with the same title become one finding. */
interface Suspicion extends Risk {
  subject: string;
  line: SideLine;
  side?: Location["side"];
}

export function diagnoseLockfile(path: string, before: Entry[], after: Entry[]): Diagnostic[] {
  const suspicions = [...sourceSuspicions(before, after), ...checksumSuspicions(before, after)];
  const groups = [...Map.groupBy(suspicions, ({ title }) => title).values()];
  return groups.flatMap((group) =>
    group.slice(0, 1).map(({ subject: _, line, side = "new", explanation, ...defect }) => {
      const subjects = formatList([...new Set(group.map(({ subject }) => subject))], 5);
      return {
        path,
        line: line.number,
        endLine: line.number,
        side,
        ...defect,
        category: "security",
        explanation: `This affects ${subjects}. ${explanation}`,
        suggestion: null,
      };
    }),
  );
}

function* sourceSuspicions(before: Entry[], after: Entry[]): Generator<Suspicion> {
  const known = listOrigins(before);
  const pasts = Map.groupBy(before, ({ name }) => name);
  const findPast = cacheCalls((name: string) => {
    const entries = pasts.get(name);
    return (
      entries && { origins: listOrigins(entries), packages: new Set(entries.map(getPackageName)) }
    );
  });
  for (const entry of after) {
    const past = entry.name === undefined ? undefined : findPast(entry.name);
    const subject = labelEntry(entry);
    const isNewAlias = past !== undefined && !past.packages.has(getPackageName(entry));
    for (const source of entry.sources) {
      const { kind, origin, line } = source;
      if (!line.changed) continue;
      const isUsual = ["registry", "forge", "local"].includes(kind) || known.has(origin);
      if (past && !past.origins.has(origin) && (past.origins.size > 0 || !isUsual)) {
        yield { ...hostChanged(origin, isUsual), subject, line };
      } else if (!isUsual) {
        yield { ...unusualSource(source), subject, line };
      } else if (isNewAlias || fetchesAnother(entry, source)) {
        yield { ...SUBSTITUTED, subject, line };
      }
    }
  }
}

function listOrigins(entries: Entry[]): Set<string> {
  return new Set(entries.flatMap(({ sources }) => sources.map(({ origin }) => origin)));
}

/**
 * If the hunk doesn't show the package's name, the entry's other addresses must agree with its
 * first.
 */
function fetchesAnother(entry: Entry, { kind, fetches, commit }: Source): boolean {
  if (kind === "forge" && commit) {
    return entry.checksums.some(({ value }) => !value.startsWith(commit));
  }
  if (!fetches) return false;
  const first = entry.sources[0]?.fetches ?? fetches;
  const normal = (text: string): string => text.toLowerCase().replace(/[-_.]+/g, "-");
  const release = (version: string): string => /^[\d.]*\d/.exec(version)?.[0] ?? version;
  return (
    normal(fetches.name) !== normal(getPackageName(entry) ?? first.name) ||
    release(fetches.version) !== release(entry.version ?? first.version)
  );
}

function* checksumSuspicions(before: Entry[], after: Entry[]): Generator<Suspicion> {
  const old = checksumsBySubject(before);
  for (const [key, { subject, checksums, listed }] of checksumsBySubject(after)) {
    const previous = old.get(key)?.checksums ?? [];
    const [first] = previous;
    if (!first) continue;
    if (checksums.length === 0 && first.line.changed) {
      yield { ...CHECKSUM_DROPPED, subject, line: first.line, side: "old" };
    }
    const values = new Set(previous.map(({ value }) => value));
    const algorithms = new Set(previous.map(readAlgorithm));
    const keepsOne = checksums.some(({ value }) => values.has(value));
    if (listed && keepsOne) continue;
    // A move to another algorithm says nothing, unless it leaves only one that can be forged.
    const changed = checksums.find((checksum) => {
      if (!checksum.line.changed || values.has(checksum.value)) return false;
      return algorithms.has(readAlgorithm(checksum)) || (!keepsOne && isWeakChecksum(checksum));
    });
    if (changed) yield { ...CHECKSUM_CHANGED, subject, line: changed.line };
  }
}

type Checksummed = { subject: string; checksums: Checksum[]; listed?: true };

function checksumsBySubject(entries: Entry[]): Map<string, Checksummed> {
  const subjects = new Map<string, Checksummed>();
  const subjectFor = (key: string, subject: string): Checksummed => {
    const found = subjects.get(key) ?? { subject, checksums: [] };
    subjects.set(key, found);
    return found;
  };
  for (const entry of entries) {
    if (entry.listed && (entry.name === undefined || entry.version === undefined)) continue;
    const name = getPackageName(entry);
    const release = name && `${name} ${getVersion(entry) ?? ""}`.trim();
    if (release && entry.sources.length > 0 && !entry.endsAtSource) subjectFor(release, release);
    if (release && entry.listed) subjectFor(release, release).listed = true;
    for (const checksum of entry.checksums) {
      const { file = "" } = checksum;
      // A Python archive's file name holds its package and its version.
      const subject = /^\w/.test(file) ? file : release && release + file;
      subjectFor(subject ?? `#${entry.hunk}`, subject ?? "a package").checksums.push(checksum);
    }
  }
  return subjects;
}

function readAlgorithm({ value }: Checksum): string {
  // Base64 can hold a slash too, so Yarn's `10c0/…` is known by the hex after it.
  return /^(\w+)(?:[-:]|\/[\da-f]+$)/.exec(value)?.[1] ?? `hex${value.length}`;
}

export function isWeakChecksum(checksum: Checksum): boolean {
  return WEAK_ALGORITHM.test(readAlgorithm(checksum));
}
