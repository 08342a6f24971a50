// Whether a filtered file was edited, told without running its filter.
import { createHash } from "node:crypto";
import { type BigIntStats, createReadStream, lstatSync } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import type { Location } from "./location.ts";
import { decodePath } from "./snapshot.ts";
import { readLfsPointer } from "./text.ts";

/** `touched` may hide an edit that kept the size. */
export type DiskState = "unedited" | "touched" | "edited";

/** A file's size and time on disk when git last read it. */
export interface IndexStat {
  size: bigint;
  seconds: bigint;
  nanoseconds: bigint;
}

const INDEX_STAT = /([^\0]*)\0 {2}ctime: .*\n {2}mtime: (\d+):(\d+)\n.*\n.*\n {2}size: (\d+).*\n/gy;
const SECOND = 1_000_000_000n;

export async function readIndexStats({ git }: Location): Promise<Map<string, IndexStat>> {
  const output = (await git.run(["ls-files", "-z", "--debug"])).toString("latin1");
  return new Map(
    Array.from(output.matchAll(INDEX_STAT), ([, rawPath = "", s = "", ns = "", size = ""]) => [
      decodePath(rawPath),
      { size: BigInt(size), seconds: BigInt(s), nanoseconds: BigInt(ns) },
    ]),
  );
}

/** Undefined unless a regular file lies there. */
export function statOnDisk({ root }: Location, rawPath: string): BigIntStats | undefined {
  try {
    const stats = lstatSync(fileOnDisk(root, rawPath), { bigint: true });
    return stats.isFile() ? stats : undefined;
  } catch {
    return undefined;
  }
}

export function hasSameStat(disk: BigIntStats, index: IndexStat): boolean {
  // Some builds of git record whole seconds.
  const isSameInstant = index.nanoseconds === 0n || index.nanoseconds === disk.mtimeNs % SECOND;
  return hasSameSize(disk, index) && index.seconds === disk.mtimeNs / SECOND && isSameInstant;
}

function hasSameSize(disk: BigIntStats, index: IndexStat): boolean {
  return BigInt.asUintN(32, disk.size) === index.size;
}

export async function findDiskState(
  location: Location,
  rawPath: string,
  index: IndexStat | undefined,
  readStaged: () => Promise<Buffer | null>,
): Promise<DiskState> {
  const disk = statOnDisk(location, rawPath);
  if (!disk || !index) return "edited";
  if (hasSameStat(disk, index)) return "unedited";
  const staged = await readStaged();
  if (!staged) return "edited";
  const onDisk = createHash("sha256");
  await pipeline(createReadStream(fileOnDisk(location.root, rawPath)), onDisk);
  const digest = onDisk.digest("hex");
  const pointsTo = readLfsPointer(staged);
  if (digest === pointsTo || digest === createHash("sha256").update(staged).digest("hex")) {
    return "unedited";
  }
  // After a reset, the index has no size or time.
  const isUnknown = index.seconds === 0n && staged.length > 0;
  return !pointsTo && (isUnknown || hasSameSize(disk, index)) ? "touched" : "edited";
}

function fileOnDisk(root: string, rawPath: string): Buffer {
  return Buffer.concat([Buffer.from(join(root, "/")), Buffer.from(rawPath, "latin1")]);
}
