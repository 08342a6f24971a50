import type { Hunk } from "../diff/model.ts";
import { listSideLines, type SideLine } from "../diff/sides.ts";
import type { Location } from "../finding.ts";
import type { Facts, Format } from "./format.ts";
import { parseSource, type Source } from "./source.ts";

export interface Checksum {
  value: string;
  file: string | undefined;
  line: SideLine;
}

/** As much of one package's entry as the hunks show. */
export interface Entry {
  /** Stands in for the name when that is above the hunk. */
  hunk: number;
  name?: string;
  /** The line that gives its name is a changed one. */
  isNameChanged?: boolean;
  alias?: string;
  version?: string;
  sources: Source[];
  checksums: Checksum[];
  gainsInstallScript?: boolean;
  repeated?: boolean;
  /** Its checksums don't name their files, so a new one may be that of a further file. */
  listed?: boolean;
  /** Where one source serves a whole section: tells the sections of the diff apart. */
  section?: number;
  /** The line that gives its version. */
  line?: SideLine;
  /** The hunk stops at the source, so a checksum may follow out of sight. */
  endsAtSource?: boolean;
}

export interface LockfileSide {
  entries: Entry[];
  /** Changed lines that fit no pattern, or that change a package whose name is out of sight. */
  unknown: SideLine[];
  /** What the packages ask for, whether or not the hunks show which of them does. */
  requirements: { text: string; line: SideLine }[];
}

const MAX_LINE_LENGTH = 5000;

export function readSide(
  hunks: readonly Pick<Hunk, "lines">[],
  side: Location["side"],
  format: Format,
): LockfileSide {
  const entries: Entry[] = [];
  const unknown: SideLine[] = [];
  const requirements: LockfileSide["requirements"] = [];
  let section = 0;
  // Yarn Berry lists a package's dependencies, maybe over several hunks, before its checksum.
  let bumped: Entry | undefined;
  for (const [index, hunk] of hunks.entries()) {
    const begin = (): Entry => {
      const entry = { hunk: index, sources: [], checksums: [] };
      entries.push(entry);
      return entry;
    };
    const lines = listSideLines(hunk, side);
    let entry = begin();
    section++;
    for (const line of lines) {
      const facts = readFacts(line.text, format);
      if (facts?.starts !== undefined) [entry, bumped] = [begin(), undefined];
      if (facts?.version !== undefined && line.changed) bumped = entry;
      if (facts?.distant !== undefined) entry = bumped ?? entry;
      if (facts) record(entry, facts, line);
      if (facts?.requires) requirements.push({ text: facts.requires, line });
      if (facts?.inSection !== undefined) entry.section = section;
      // A section's heading fits no pattern, so that a change to one is left to a model.
      if (!facts && !line.changed) section++;
      if (line.changed && !(facts && isAttributed(entry, facts))) unknown.push(line);
    }
    entry.endsAtSource = entry.sources.at(-1)?.line === lines.at(-1);
  }
  return { entries, unknown, requirements };
}

/** The package that is really installed. */
export function getPackageName({ alias, name }: Entry): string | undefined {
  return alias ?? name;
}

/** The best name that the hunks give. */
export function labelEntry({ name, sources }: Entry): string {
  return name ?? sources[0]?.fetches?.name ?? "a package";
}

/** With the commit, since a git source changes under the same version. */
export function getVersion({ version, sources }: Entry): string | undefined {
  const commit = sources[0]?.kind === "git" && sources[0].commit;
  return commit ? `${version ?? ""}#${commit}` : version;
}

function readFacts(text: string, format: Format): Facts | undefined {
  if (text.length > MAX_LINE_LENGTH) return undefined;
  for (const pattern of format) {
    const match = pattern.exec(text);
    if (match) return match.groups ?? {};
  }
  return undefined;
}

function record(entry: Entry, facts: Facts, line: SideLine): void {
  const { name, alias, version, source, checksum, file, installScript } = facts;
  if (name) [entry.name, entry.isNameChanged] = [name, line.changed];
  if (facts.repeated !== undefined) entry.repeated = true;
  if (facts.listed !== undefined) entry.listed = true;
  if (alias) entry.alias = alias;
  if (version) [entry.version, entry.line] = [version, line];
  if (source !== undefined) entry.sources.push(parseSource(source, line, facts.onForge));
  for (const value of checksum?.split(" ") ?? []) entry.checksums.push({ value, file, line });
  if (installScript !== undefined) entry.gainsInstallScript = line.changed;
}

/**
 * Whether the line belongs to a known package. Otherwise a second `resolved` in an entry could pass
 * unnoticed.
 */
function isAttributed(entry: Entry, { version, source, checksum, file, distant }: Facts): boolean {
  if (file !== undefined || distant !== undefined) return true;
  if ((source ?? checksum) !== undefined) return entry.name !== undefined;
  return version === undefined || getPackageName(entry) !== undefined;
}
