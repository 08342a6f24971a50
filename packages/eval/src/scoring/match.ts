import { type FileDiff, type Finding, type Location, listPlaces } from "@revtrace/core";
import type { Labels } from "../cases/labels.ts";
import type { Grade } from "../result.ts";
import { distanceBetween, LINE_TOLERANCE, locateFinding } from "./place.ts";

/** A finding and a label, by their places in their lists. */
export interface Pair {
  finding: number;
  list: keyof Labels;
  label: number;
  /** Which of the finding's places is nearest, where that is not its own. */
  place?: number;
}

/** The pairs that share a place: the closest first, and then those of one category. */
export function nearbyPairs(
  findings: readonly (Location &
    Pick<Finding, "category"> & { otherPlaces?: Location[] | undefined })[],
  labels: Labels,
  files: readonly FileDiff[],
): Pair[] {
  const ranked = findings.flatMap((each, finding) => {
    const places = listPlaces(each).map((place) => locateFinding(place, files));
    return (["expected", "rejected"] as const).flatMap((list) =>
      labels[list].flatMap((other, label) => {
        const distances = places.map((place) => (place ? distanceBetween(place, other) : Infinity));
        const distance = Math.min(...distances);
        const place = distances.indexOf(distance);
        const rank = 2 * distance + (other.category === each.category ? 0 : 1);
        return distance <= LINE_TOLERANCE
          ? { rank, pair: { finding, list, label, ...(place > 0 && { place }) } }
          : [];
      }),
    );
  });
  return ranked.sort((a, b) => a.rank - b.rank).map(({ pair }) => pair);
}

/** What each finding comes to, given the pairs that agree. No place or label is used twice. */
export function gradeFindings(findingCount: number, agreeing: readonly Pair[]): Grade[] {
  const expected = agreeing.filter(({ list }) => list === "expected");
  const rejected = agreeing.filter(({ list }) => list === "rejected");
  const hits = assign(expected);
  const furtherHits = findFurtherHits(expected, hits);
  const knownWrong = assign(rejected.filter(({ finding }) => !hits.has(finding)));

  return Array.from({ length: findingCount }, (_, finding): Grade => {
    const isIn = (pairs: Pair[]): boolean => pairs.some((pair) => pair.finding === finding);
    const hit = hits.get(finding);
    const otherLabels = furtherHits.get(finding)?.map(({ label }) => label);
    if (hit !== undefined)
      return {
        outcome: "hit",
        label: hit,
        ...(otherLabels && { otherLabels }),
        contested: isIn(rejected),
      };
    const wrong = knownWrong.get(finding);
    if (wrong !== undefined) return { outcome: "rejected", label: wrong, contested: false };
    const outcome = isIn(expected) || isIn(rejected) ? "duplicate" : "unlabelled";
    return { outcome, label: null, contested: false };
  });
}

/** By finding. People may have commented on each place of one mistake, and it answers them all. */
function findFurtherHits(pairs: readonly Pair[], hits: Map<number, number>): Map<number, Pair[]> {
  const toKey = ({ finding, place = 0 }: Pair): string => `${finding} ${place}`;
  const labels = new Set(hits.values());
  const places = new Set(pairs.filter((pair) => hits.get(pair.finding) === pair.label).map(toKey));
  const further: Pair[] = [];
  for (const pair of pairs) {
    if (!hits.has(pair.finding) || labels.has(pair.label) || places.has(toKey(pair))) continue;
    labels.add(pair.label);
    places.add(toKey(pair));
    further.push(pair);
  }
  return Map.groupBy(further, ({ finding }) => finding);
}

/**
 * Labels by finding, as many as can be. Earlier pairs are taken first, and one is given up only
 * where that makes room for another, so a wide finding can't starve a narrow one.
 */
function assign(pairs: readonly Pair[]): Map<number, number> {
  const choices = Map.groupBy(pairs, ({ finding }) => finding);
  const labelByFinding = new Map<number, number>();
  const findingByLabel = new Map<number, number>();

  function take({ finding, label }: Pair): void {
    labelByFinding.set(finding, label);
    findingByLabel.set(label, finding);
  }
  function findRoom(finding: number, tried: Set<number>): boolean {
    for (const pair of choices.get(finding) ?? []) {
      if (tried.has(pair.label)) continue;
      tried.add(pair.label);
      const holder = findingByLabel.get(pair.label);
      if (holder !== undefined && !findRoom(holder, tried)) continue;
      take(pair);
      return true;
    }
    return false;
  }

  for (const pair of pairs)
    if (!labelByFinding.has(pair.finding) && !findingByLabel.has(pair.label)) take(pair);
  for (const finding of choices.keys())
    if (!labelByFinding.has(finding)) findRoom(finding, new Set());
  return labelByFinding;
}
