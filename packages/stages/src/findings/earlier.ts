import {
  compareSeverity,
  type EarlierFinding,
  type FileCoverage,
  type FileDiff,
  type Finding,
  type FollowUp,
  type Location,
  overlaps,
  type ReviewState,
} from "@revtrace/core";
import { numberOn } from "../change/line-number.ts";
import { locate } from "./locate.ts";
import { placeFinding } from "./place.ts";

type Earlier = ReviewState["earlier"][number];

/** Shorter code, such as `return None`, turns up in other files by chance. */
const SHORTEST_MOVE = 24;

/** Finds each earlier finding's code in this change. Two that had different lines never share one. */
export function placeEarlier(
  findings: readonly EarlierFinding[],
  files: readonly FileDiff[],
  coverage: readonly FileCoverage[],
): Earlier[] {
  const unread = new Set(
    coverage.filter((f) => f.coverage === "failed").flatMap((f) => [f.path, f.previousPath]),
  );
  const distanceOf = (one: EarlierFinding): number =>
    Math.abs((locationOf(one, files, () => false)?.line ?? Number.MAX_SAFE_INTEGER) - one.line);
  const nearestFirst = findings
    .map((one) => ({ one, distance: distanceOf(one) }))
    .sort((a, b) => a.distance - b.distance);

  const taken = new Map<string, EarlierFinding>();
  return nearestFirst.map(({ one }) => {
    const keyOf = (path: string, line: number): string =>
      [path, one.side, line, one.evidence].join("\0");
    const isTaken = (path: string, line: number): boolean => {
      const twin = taken.get(keyOf(path, line));
      return twin !== undefined && (twin.path !== one.path || twin.line !== one.line);
    };
    const location = locationOf(one, files, isTaken);
    if (!location) return { id: one.id, finding: null, unread: unread.has(one.path) };
    taken.set(keyOf(location.path, location.line), one);
    const file = files.find(({ path }) => path === location.path);
    const standing = { source: one.source, verdict: one.verdict ?? "verified" };
    const finding = placeFinding(file, location, { ...one, suggestion: null }, standing);
    return { id: one.id, finding: { ...finding, origin: one.origin }, unread: false };
  });
}

function locationOf(
  one: EarlierFinding,
  files: readonly FileDiff[],
  isTaken: (path: string, line: number) => boolean,
): Location | undefined {
  const locateIn = (file: FileDiff): ReturnType<typeof locate> =>
    locate({ ...one, path: file.path }, [sideOf(file, one.side, isTaken)]);
  const own = files.find((file) => file.path === one.path || file.previousPath === one.path);
  const inOwn = own && locateIn(own)?.location;
  // A finding with no evidence is about its whole file.
  if (inOwn && (own.hunks.length > 0 || one.evidence === "")) return inOwn;
  if (one.evidence.trim().length < SHORTEST_MOVE) return undefined;
  return files.map(locateIn).find((located) => located?.exact)?.location;
}

/** Code that the change now deletes is no longer there, and code that it restores is not deleted. */
function sideOf(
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

/**
 * The finding that says the same as an earlier one, however it is worded or categorised now. One of
 * another pattern may be another defect, so it must weigh as much at the gate.
 */
export function successorOf(earlier: Finding, findings: readonly Finding[]): Finding | undefined {
  const weighsAsMuch = ({ severity, origin }: Finding): boolean =>
    compareSeverity(severity, earlier.severity) <= 0 &&
    (origin === "introduced" || earlier.origin !== "introduced");
  const onItsLines = findings
    .filter((f) => f.verdict === "verified" && overlaps(f, earlier))
    .filter((f) => f.pattern === earlier.pattern || weighsAsMuch(f));
  return (
    onItsLines.find(({ id }) => id === earlier.id) ??
    onItsLines.find(({ pattern }) => pattern === earlier.pattern) ??
    onItsLines[0]
  );
}

/** The earlier findings that were neither found again nor cleared. They still stand. */
export function leftStanding(state: ReviewState, found: readonly Finding[]): Finding[] {
  const cleared = clearedReasons(state);
  return state.earlier.flatMap(({ id, finding }) =>
    finding && !cleared.has(id) && !successorOf(finding, found) ? finding : [],
  );
}

export function followUpsOf(state: ReviewState, findings: readonly Finding[]): FollowUp[] {
  const cleared = clearedReasons(state);
  return state.earlier.map(({ id, finding, unread }): FollowUp => {
    const successor =
      finding && (successorOf(finding, findings) ?? findings.find((f) => f.id === finding.id));
    const reason = cleared.get(id);
    if (reason !== undefined && successor?.pattern !== finding?.pattern) {
      return { id, outcome: "cleared", findingId: null, reason };
    }
    const outcome = finding || unread ? "open" : "gone";
    return { id, outcome, findingId: successor?.id ?? null, reason: null };
  });
}

function clearedReasons({ unitResults }: ReviewState): Map<string, string> {
  return new Map(
    unitResults
      .flatMap(({ discarded }) => discarded)
      .flatMap(({ earlierId, reason }) => (earlierId === undefined ? [] : [[earlierId, reason]])),
  );
}
