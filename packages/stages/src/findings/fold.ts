import type { Finding } from "@revtrace/core";
import { compareSeverity } from "@revtrace/core/internal";
import { Groups } from "./groups.ts";
import { compareGravity, type Merged } from "./merge.ts";

/** One finding of the report, and its places, its own first. */
export interface Folded {
  finding: Finding;
  places: Merged[];
}

/**
 * Makes one finding of the places that share a cause, and ranks the findings. The gravest place
 * leads and no place is lost, so a wrong grouping can't ease the gate.
 */
export function foldPlaces(
  merged: readonly Merged[],
  causeGroups: Readonly<Record<string, string>>,
): Folded[] {
  const groups = new Groups<Merged | string>(Object.entries(causeGroups));
  for (const place of merged) {
    for (const { cause } of place.members) if (cause) groups.join(place, cause.id);
  }
  const ordered = merged.toSorted(
    ({ finding: a }, { finding: b }) =>
      compareGravity(a, b) || (a.cause?.rank ?? 0) - (b.cause?.rank ?? 0) || comparePosition(a, b),
  );
  return [...Map.groupBy(ordered, (place) => groups.find(place)).values()]
    .flatMap((places): Folded | [] => {
      const [first, ...others] = places.map(({ finding: { cause: _, ...place } }) => place);
      if (!first) return [];
      const otherPlaces = others.sort(comparePosition);
      return { finding: others.length > 0 ? { ...first, otherPlaces } : first, places };
    })
    .sort(
      ({ finding: a }, { finding: b }) =>
        compareSeverity(a.severity, b.severity) || comparePosition(a, b),
    );
}

function comparePosition(a: Finding, b: Finding): number {
  return a.path.localeCompare(b.path, "en") || a.line - b.line;
}
