// The files whose lines in a diff are not, or not quite, their content.
import { randomUUID } from "node:crypto";
import {
  type DiffLine,
  type FileCoverage,
  type FileDescription,
  type FileDiff,
  type FilteredState,
  isKnownBinary,
  type Workspace,
} from "@revtrace/core";
import { formatList, isLfsPointer } from "@revtrace/core/internal";
import { patchDigestOf } from "@revtrace/etrace-cache";
import isTextPath from "is-text-path";
import pMap from "p-map";
import { hashJson } from "../shared/digest.ts";
import { mayBeData } from "./data-files.ts";

export type Route = [FileCoverage["coverage"], reason: string | null];

export interface Inspected {
  /** With `encoding` set where it isn't UTF-8. */
  files: FileDiff[];
  /** The coverage of each file whose content the diff doesn't hold. */
  routes: Map<string, Route>;
  /** For each file that isn't UTF-8, since its patch's text may stand for other bytes too. */
  bytesDigests: Map<string, string>;
}

const FILTERED_ROUTES: Record<FilteredState, Route> = {
  encrypted: ["skipped", "Encrypted by a git filter, so no model may read it"],
  touched: [
    "skipped",
    "Behind a git filter, and not read: its time changed, and only the filter can tell if it was edited",
  ],
  withheld: [
    "failed",
    "It is behind a git filter, so no model may read it. Add it to the config's ignore, or take the filter off it in the base.",
  ],
  "new-filter": [
    "failed",
    "This change puts it behind a git filter, which can't excuse it from review. Merge the .gitattributes rule first.",
  ],
  unstaged: [
    "failed",
    "It is behind a git filter, so only what git stores of it is read. Run git add on it.",
  ],
};
const SUBMODULE_ROUTE: Route = [
  "skipped",
  "A submodule: only its commit id was read, and none of its code",
];
const LFS_BINARY_ROUTE: Route = ["skipped", "A binary file in Git LFS: only its pointer was read"];
const LFS_DATA_ROUTE: Route = ["skipped", "A table in Git LFS: only its pointer was read"];
const TABLE_NAME = /\.(?:csv|tsv|jsonl|ndjson|geojson)$/i;
const LFS_DELETED_ROUTE: Route = ["skipped", "Deleted from Git LFS: only its pointer was read"];
const LFS_SOURCE_ROUTE: Route = [
  "failed",
  "It is in Git LFS, and git holds only a pointer to it. Store it in git itself, or add it to the config's ignore.",
];
/** What a decoder leaves of a foreign byte, and what UTF-16 looks like without its mark. */
const LOST_BYTE = "\uFFFD";
const WIDE_TEXT = /(?:[^\0]\0){8}/;
const NAMES_SHOWN = 20;

/** `bytesDigest` is of a diff that came as bytes, and stands in for a workspace's digests. */
export async function inspectFiles(
  files: readonly FileDiff[],
  workspace: Workspace | undefined,
  bytesDigest: string | undefined,
): Promise<Inspected> {
  const routes: Inspected["routes"] = new Map();
  const bytesDigests: Inspected["bytesDigests"] = new Map();
  async function inspect(file: FileDiff): Promise<FileDiff> {
    const sides = await describeSides(file, workspace);
    const route = routeUnshownContent(file, sides.at(-1));
    if (route) routes.set(file.path, route);
    const encoding = route ? undefined : findEncoding(file, sides);
    if (!encoding) return file;
    const digests = sides.map((side) => (side && "digest" in side ? side.digest : ""));
    // Without its bytes, a random digest keeps the patch from ever being reused.
    bytesDigests.set(file.path, digests.join("") ? digests.join() : (bytesDigest ?? randomUUID()));
    return { ...file, encoding };
  }
  return { files: await pMap(files, inspect, { concurrency: 32 }), routes, bytesDigests };
}

/** The newest side on which the file exists comes last. The old one matters only if it is garbled. */
async function describeSides(
  { path, previousPath, change, binary, hunks }: FileDiff,
  workspace: Workspace | undefined,
): Promise<(FileDescription | undefined)[]> {
  if (!binary && hunks.length === 0) return [];
  const isGarbled = ({ text }: DiffLine): boolean => text.includes(LOST_BYTE);
  const asksBase =
    change === "deleted" ||
    (change !== "added" && hunks.some(({ lines }) => lines.some(isGarbled)));
  return Promise.all([
    ...(asksBase ? [workspace?.describeFile?.(previousPath ?? path, "base")] : []),
    ...(change === "deleted" ? [] : [workspace?.describeFile?.(path, "head")]),
  ]);
}

function routeUnshownContent(
  file: FileDiff,
  description: FileDescription | undefined,
): Route | undefined {
  if (file.binary && description?.kind === "filtered") {
    const isPicture =
      isKnownBinary(file.path) && FILTERED_ROUTES[description.state][0] === "failed";
    return isPicture ? undefined : FILTERED_ROUTES[description.state];
  }
  if (description?.kind === "lfs" || (!description && showsLfsPointer(file))) {
    if (file.change === "deleted") return LFS_DELETED_ROUTE;
    if (TABLE_NAME.test(file.path) && mayBeData(file)) return LFS_DATA_ROUTE;
    const mayBeSource = isTextPath(file.path) || !/[^/]\.[^./]+$/.test(file.path);
    return mayBeSource && !isKnownBinary(file.path) ? LFS_SOURCE_ROUTE : LFS_BINARY_ROUTE;
  }
  return isSubmoduleBump(file) ? SUBMODULE_ROUTE : undefined;
}

function showsLfsPointer({ change, hunks: [hunk, another] }: FileDiff): boolean {
  if (!hunk || another) return false;
  const otherSide = change === "deleted" ? "added" : "deleted";
  return isLfsPointer(hunk.lines.filter(({ kind }) => kind !== otherSide).map(({ text }) => text));
}

function isSubmoduleBump({ oldMode, newMode, hunks: [hunk, another] }: FileDiff): boolean {
  return (
    [oldMode, newMode].every((mode) => mode === null || mode === "160000") &&
    another === undefined &&
    (hunk?.lines.every(({ text }) => /^Subproject commit [\da-f]+(?:-dirty)?$/.test(text)) ?? false)
  );
}

function findEncoding(
  { hunks }: FileDiff,
  sides: readonly (FileDescription | undefined)[],
): FileDiff["encoding"] {
  if (hunks.length === 0) return undefined;
  const kinds = sides.map((side) => side?.kind);
  // In a file that is known to be UTF-8, U+FFFD is a character like any other.
  const isKnown = kinds.every((kind) => kind !== undefined);
  const isGarbled = (text: string): boolean =>
    (!isKnown && text.includes(LOST_BYTE)) || (text.includes("\0") && WIDE_TEXT.test(text));
  const showsGarbled = hunks.some(({ lines }) => lines.some(({ text }) => isGarbled(text)));
  if (showsGarbled || kinds.includes("unknown-encoding")) return "unknown";
  return kinds.includes("utf-16") ? "utf-16" : undefined;
}

/** The digest of a patch before masking, and of its bytes where decoding may have lost some. */
export function digestExactPatch(file: FileDiff, { bytesDigests }: Inspected): string {
  const bytes = bytesDigests.get(file.path);
  return bytes === undefined ? patchDigestOf(file) : hashJson([patchDigestOf(file), bytes]);
}

export function warnOfEncodings(files: readonly FileDiff[]): string[] {
  const outcomes = {
    unknown: "Text outside ASCII could not be read there. Convert to UTF-8 to have it reviewed.",
    "utf-16": "Read as UTF-16.",
  };
  return Object.entries(outcomes).flatMap(([encoding, outcome]) => {
    const paths = files.filter((file) => file.encoding === encoding).map(({ path }) => path);
    return paths.length > 0 ? `Not UTF-8: ${formatList(paths, NAMES_SHOWN)}. ${outcome}` : [];
  });
}

/** For its coverage, since a warning names only the first few files. */
export function describeEncoding({ encoding }: FileDiff): string | null {
  if (encoding === "utf-16") return "Not UTF-8: read as UTF-16";
  return encoding ? "Not UTF-8: text outside ASCII could not be read" : null;
}
