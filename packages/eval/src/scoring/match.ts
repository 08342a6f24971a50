import type { FileDiff, Finding, Location } from "@revtrace/core";
import type { Labels } from "../cases/labels.ts";
import type { Grade } from "../result.ts";
import { distanceBetween, LINE_TOLERANCE, locateFinding } from "./place.ts";

/** A finding and a label, by their places in their lists. */
export interface Pair {
  finding: number;
  list: keyof Labels;
  label: number;
}

/** The pairs that share a place: the closest first, and then those of one category. */
export function nearbyPairs(
  findings: readonly (Location & Pick<Finding, "category">)[],
  labels: Labels,
  files: readonly FileDiff[],
): Pair[] {
  const ranked = findings.flatMap((each, finding) => {
    const place = locateFinding(each, files);
    return (["expected", "rejected"] as const).flatMap((list) =>
      labels[list].flatMap((other, label) => {
        const distance = place ? distanceBetween(place, other) : Infinity;
        const rank = 2 * distance + (other.category === each.category ? 0 : 1);
        return distance <= LINE_TOLERANCE ? { rank, pair: { finding, list, label } } : [];
      }),
    );
  });
  return ranked.sort((a, b) => a.rank - b.rank).map(({ pair }) => pair);
}

/** What each finding comes to, given the pairs that agree. No finding or label is used twice. */
export function gradeFindings(findingCount: number, agreeing: readonly Pair[]): Grade[] {
  const expected = agreeing.filter(({ list }) => list === "expected");
  const rejected = agreeing.filter(({ list }) => list === "rejected");
  const hits = assign(expected);
  const knownWrong = assign(rejected.filter(({ finding }) => !hits.has(finding)));

  return Array.from({ length: findingCount }, (_, finding): Grade => {
    const isIn = (pairs: Pair[]): boolean => pairs.some((pair) => pair.finding === finding);
    const hit = hits.get(finding);
    if (hit !== undefined) return { outcome: "hit", label: hit, contested: isIn(rejected) };
    const wrong = knownWrong.get(finding);
    if (wrong !== undefined) return { outcome: "rejected", label: wrong, contested: false };
    const outcome = isIn(expected) || isIn(rejected) ? "duplicate" : "unlabelled";
    return { outcome, label: null, contested: false };
  });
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
