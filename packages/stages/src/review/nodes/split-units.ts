// Finds the files that a model can't or won't read, so that the others in their unit are reviewed.
import type { Failure, Unit, UnitResult } from "@revtrace/core/internal";
import { type Half, halveParts, toHalf } from "../../units/halve.ts";

/** How one unit's review ended. */
export interface UnitOutcome {
  unit: Unit;
  /** Undefined if it broke off, or never began. */
  result?: UnitResult | undefined;
  failures: Failure[];
  warnings: string[];
}

/** What the search may spend before a model has read anything. Each part that it reads earns one more. */
const FREE_SPLITS = 12;
const FREE_SPLITS_AT_ONCE = 2;

/**
 * Replaces each unit that failed for its size or content with its halves, and so on. It goes in
 * waves, so that the halves get the same numbers, and so their artifacts, when a run is resumed.
 */
export function createSplitter(
  plannedUnits: number,
  review: (halves: Half[]) => Promise<UnitOutcome[]>,
): (outcomes: UnitOutcome[]) => Promise<UnitOutcome[]> {
  let nextIndex = plannedUnits;
  let splitsLeft = FREE_SPLITS;
  let partsRead = 0;

  return async function split(outcomes: UnitOutcome[], fresh = outcomes) {
    partsRead += countPartsRead(fresh);
    const allowed = partsRead + Math.min(FREE_SPLITS_AT_ONCE, splitsLeft);
    const wave = outcomes
      .flatMap((whole) => {
        const halves = halveParts(whole.unit, whole.failures);
        return halves ? { whole, halves } : [];
      })
      // Those that were split most often are nearest to a request that succeeds.
      .sort((a, b) => countSplits(b.whole) - countSplits(a.whole))
      .slice(0, allowed);
    if (wave.length === 0) return outcomes;
    splitsLeft -= wave.length;

    const reviewed = await review(
      wave.flatMap(({ whole, halves }) => {
        const pair = halves.map((parts) => toHalf(whole.unit, parts, nextIndex++));
        return pair.map((unit) => ({ unit, pair, whole: whole.result }));
      }),
    );
    const replaced = new Set(wave.map(({ whole }) => whole));
    return split([...outcomes.filter((one) => !replaced.has(one)), ...reviewed], reviewed);
  };
}

function countSplits({ unit }: UnitOutcome): number {
  return unit.splitFrom?.length ?? 0;
}

function countPartsRead(outcomes: readonly UnitOutcome[]): number {
  return outcomes.flatMap(({ unit, failures }) => (failures.length > 0 ? [] : unit.parts)).length;
}
