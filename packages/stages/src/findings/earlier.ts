import type { EarlierFinding, FileCoverage, FileDiff, Location, ReviewState } from "@revtrace/core";
import { formatCount, formatList, isChanged, locateLine, numberOn } from "@revtrace/core/internal";
import { ignoredPaths, isLeftOut, pathsWith } from "../change/classify.ts";
import { listBothPaths } from "../shared/rules.ts";
import { locate } from "./locate.ts";
import { placeFinding } from "./place.ts";
import { findReformatted } from "./reformatted.ts";

type Earlier = ReviewState["earlier"][number];

/** Shorter code, such as `return None`, turns up in other files by chance. */
const SHORTEST_MOVE = 16;
/** When its own file has left the change, a new file with this much of its code is that file renamed. */
const SHORTEST_IN_RENAMED_FILE = 8;

/**
 * Finds each earlier finding's code in this change. Two findings on identical lines never end up on
 * the same one.
 */
export function placeEarlier(
  findings: readonly EarlierFinding[],
  changed: readonly FileDiff[],
  coverage: readonly FileCoverage[],
): Earlier[] {
  const leftOut = findLeftOut(coverage);
  const ignored = ignoredPaths(coverage);
  // A finding's code may have moved to a file that is left out.
  const files = changed.filter(({ path }) => !ignored.has(path) || leftOut.has(path));
  const unread = new Set(
    coverage.filter((f) => f.coverage === "failed").flatMap((f) => [f.path, f.previousPath]),
  );
  const exempt = pathsWith("analyzed", coverage);
  const nearestFirst = findings
    .map((one) => {
      const { line = Number.MAX_SAFE_INTEGER } =
        locateEarlier(one, files, exempt, () => false) ?? {};
      return { one, dormant: Number(one.dormant ?? 0), distance: Math.abs(line - one.line) };
    })
    .sort((a, b) => a.dormant - b.dormant || a.distance - b.distance);
  const taken = new Map<string, EarlierFinding>();
  return nearestFirst.flatMap(({ one }): Earlier | [] => {
    const toKey = (path: string, line: number): string =>
      [path, one.side, line, one.evidence, one.pattern].join("\0");
    const isTaken = (path: string, line: number): boolean => {
      const twin = taken.get(toKey(path, line));
      return twin !== undefined && (twin.path !== one.path || twin.line !== one.line);
    };
    const standsUnread = { id: one.id, finding: null, unread: true };
    if (leftOut.has(one.path)) return one.dormant ? [] : standsUnread;
    const location = locateEarlier(one, files, exempt, isTaken);
    if (location && leftOut.has(location.path)) return standsUnread;
    if (!location && one.dormant) return [];
    if (!location) return { id: one.id, finding: null, unread: unread.has(one.path) };
    taken.set(toKey(location.path, location.line), one);
    const file = files.find(({ path }) => path === location.path);
    const standing = { source: one.source, verdict: one.verdict ?? "verified" };
    const finding = placeFinding(file, location, { ...one, suggestion: null }, standing);
    return { id: one.id, finding: { ...finding, origin: one.origin }, unread: false };
  });
}

function findLeftOut(coverage: readonly FileCoverage[]): Set<string> {
  return new Set(coverage.filter(isLeftOut).flatMap(listBothPaths));
}

/** A review of some paths can pass while the others have findings, which must not be forgotten. */
export function warnOfLeftOut(
  findings: readonly EarlierFinding[],
  coverage: readonly FileCoverage[],
): string[] {
  const leftOut = findLeftOut(coverage);
  const open = findings.filter(({ path, dormant }) => !dormant && leftOut.has(path));
  if (open.length === 0) return [];
  const paths = formatList([...new Set(open.map(({ path }) => path))]);
  return [
    `Still open: ${formatCount(open.length, "finding")} in the files that were left out (${paths}).`,
  ];
}

function locateEarlier(
  one: EarlierFinding,
  files: readonly FileDiff[],
  exempt: ReadonlySet<string>,
  isTaken: (path: string, line: number) => boolean,
): Location | undefined {
  const quotedIn = (file: FileDiff): ReturnType<typeof locate> =>
    locate({ ...one, path: file.path }, [keepSide(file, one.side, isTaken)]);
  const reformattedIn = (file: FileDiff): Location | undefined =>
    findReformatted(one.evidence, keepSide(file, one.side, isTaken), one.side, one.line);

  const own = files.find((file) => file.path === one.path || file.previousPath === one.path);
  // A finding with no evidence is about its whole file.
  if (one.evidence === "") return own && locateLine(own.path, own.hunks[0]?.lines.find(isChanged));
  if (own && own.hunks.length > 0) {
    const quoted = quotedIn(own);
    const inOwn = quoted?.exact ? quoted.location : (reformattedIn(own) ?? quoted?.location);
    if (inOwn) return inOwn;
  }

  const { length } = one.evidence.trim();
  const mayBeRenamed = !own && length >= SHORTEST_IN_RENAMED_FILE;
  // No verdict could clear a mended finding that went on to a twin in a file that no model reads.
  const others = files
    .filter(({ path }) => !own || !exempt.has(path))
    .filter(
      ({ change }) =>
        length >= SHORTEST_MOVE || (mayBeRenamed && (change === "added" || change === "renamed")),
    );
  return (
    others.map(quotedIn).find((located) => located?.exact)?.location ??
    others.map(reformattedIn).find(Boolean)
  );
}

/** Code that the change now deletes is no longer there, and code that it restores is not deleted. */
function keepSide(
  file: FileDiff,
  side: Location["side"],
  isTaken: (path: string, line: number) => boolean,
): FileDiff {
  const hunks = file.hunks.map((hunk) => ({
    ...hunk,
    lines: hunk.lines.flatMap((line) => {
      const number = numberOn(side, line);
      if (number === null || isTaken(file.path, number)) return [];
      return side === "new" ? line : { ...line, newLine: null };
    }),
  }));
  return { ...file, hunks };
}
