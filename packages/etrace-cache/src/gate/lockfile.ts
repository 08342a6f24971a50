import { posix } from "node:path";
import type { DiffLine, FileDiff, Hunk } from "@revtrace/core";
import { isLockfile, type LockfileChange, readLockfile } from "@revtrace/core/internal";
import { describeLine, type FileSignature } from "../signature.ts";
import type { Declaration } from "./declarations.ts";
import { type Doubt, findDoubts } from "./lockfile-doubts.ts";
import { findLineDoubts } from "./lockfile-lines.ts";
import { findPredecessor, getMajor, listReleases, toNumbers } from "./releases.ts";

/** A lockfile's change, as the gate compares it. */
export interface LockfileOutline {
  path: string;
  /** Of its patch. */
  digest: string;
  moves: Move[];
  doubts: Doubt[];
}

/** A release that the change brings in. */
export interface Move {
  /** As in `zod 4.1.0 → 4.2.0`. */
  text: string;
  declaration: Declaration;
}

const KINDS = { "+": "added", "-": "deleted" } as const;

/** Why a lockfile's change is more than routine bumps; undefined if it isn't, or is another file. */
export function findLockfileDoubt(file: FileDiff): string | undefined {
  if (!isLockfile(file.path)) return undefined;
  return judge(file, readLockfile(file))[0]?.note;
}

/** The moves of a lockfile that holds nothing but routine bumps; undefined for any other file. */
export function listRoutineMoves(file: FileDiff): Move[] | undefined {
  const lockfile = readLockfile(file);
  return lockfile && judge(file, lockfile).length === 0
    ? listMoves(file.path, lockfile)
    : undefined;
}

/** The packages whose entries go, and of which the hunks show no other. */
export function listRemovedPackages(file: FileDiff): string[] {
  const { before, after } = readLockfile(file) ?? {};
  const kept = listReleases(after?.entries ?? []);
  const gone = before?.entries.filter(({ isNameChanged }) => isNameChanged) ?? [];
  return [...listReleases(gone).keys()].filter((name) => !kept.has(name));
}

export function outlineLockfile(file: FileSignature): LockfileOutline | undefined {
  const { path, digest } = file;
  if (!isLockfile(path)) return undefined;
  const hunks = file.hunks.map(({ lines }) => ({ lines: lines.map(toDiffLine) }));
  const lockfile = readLockfile({ ...file, hunks });
  return {
    path,
    digest,
    moves: lockfile ? listMoves(path, lockfile) : [],
    doubts: judge({ ...file, hunks }, lockfile),
  };
}

function judge(
  { path, change, hunks }: Pick<FileDiff, "path" | "change"> & { hunks: Pick<Hunk, "lines">[] },
  lockfile: LockfileChange | undefined,
): Doubt[] {
  if (change !== "modified") return [{ note: `the lockfile is ${change}` }];
  if (!lockfile) return [{ note: "the diff shows none of its lines" }];
  return [...findLineDoubts(hunks), ...findDoubts(path, lockfile)];
}

/** A line with a secret keeps its note, so that no format understands it: its mask may hide anything. */
function toDiffLine(line: string, at: number): DiffLine {
  const kind = KINDS[line.charAt(0) as keyof typeof KINDS] ?? "context";
  const text = line.slice(1).replace(/\n(?:ends in CRLF|has no line end)$/, "");
  return {
    kind,
    text: text.includes("\n") ? `${describeLine(text)}\n` : text,
    oldLine: kind === "added" ? null : at + 1,
    newLine: kind === "deleted" ? null : at + 1,
  };
}

function listMoves(path: string, { before, after }: LockfileChange): Move[] {
  const old = listReleases(before.entries);
  return [...listReleases(after.entries)].flatMap(([name, releases]) => {
    const kept = new Set(releases.map(({ version }) => version));
    return releases.flatMap((release): Move[] => {
      const { version, checksums } = release;
      const from = findPredecessor(release, old.get(name) ?? [], kept)?.version;
      if (from === version) return [];
      const values = [...new Set(checksums.map(({ value }) => value))].sort();
      // Each format has its own checksums, and each major version its own history.
      const template = `${posix.basename(path)} ${name}@${getMajor(version)}`;
      const declaration = {
        template,
        name: template,
        versions: [toNumbers(version)],
        digest: values.join(" ") || null,
        digestRepeats: true,
        caret: false,
        indirect: true,
      };
      return [{ text: `${name} ${from ?? "(new)"} → ${version}`, declaration }];
    });
  });
}
