import { DismissedFinding, type Finding, Location } from "@revtrace/core";
import { compareSeverity, isGrave, overlaps, type PlacedDismissal } from "@revtrace/core/internal";
import { LineIndex } from "../line-index.ts";

/** A graver finding is another defect, and so is a security finding where none was dismissed. */
export function mayCover(dismissal: PlacedDismissal, finding: Finding): boolean {
  const { location, severity, category, pattern } = dismissal;
  if (!location || !overlaps(location, finding)) return false;
  // No argument quiets a critical or security finding, even one that is rated so only later.
  if (dismissal.from === "reply" && isGrave(finding)) return false;
  if (compareSeverity(finding.severity, severity) < 0) return false;
  return pattern === finding.pattern || category === "security" || finding.category !== "security";
}

/** A review's dismissals, and the findings that they have kept quiet. */
export class Dismissals {
  readonly #all: PlacedDismissal[];
  readonly #byLine = new LineIndex<PlacedDismissal>();
  readonly #quiet = new Map<Finding, PlacedDismissal>();

  constructor(dismissals: readonly PlacedDismissal[]) {
    // The base's comes first, so that the report doesn't warn of a local copy of it.
    this.#all = dismissals
      .filter(({ location }) => location !== null)
      .sort((a, b) => Number(b.from === "base") - Number(a.from === "base"));
    for (const one of this.#all) if (one.location) this.#byLine.add(one.location, one);
  }

  thatMayCover(finding: Finding): PlacedDismissal[] {
    return this.#byLine.on(finding).filter((dismissal) => mayCover(dismissal, finding));
  }

  /** Whether one of them keeps the finding quiet, by being about the same defect. */
  quiets(finding: Finding, isSame: (dismissal: PlacedDismissal) => boolean): boolean {
    const dismissal = this.thatMayCover(finding).find(isSame);
    if (dismissal) this.#quiet.set(finding, dismissal);
    return dismissal !== undefined;
  }

  /** A thumbs-down or a reply is on a finding of this very change, so it is listed even if no model repeats it. */
  listDismissed(): DismissedFinding[] {
    const quiet = [...this.#quiet.keys()];
    const byDismissal = Map.groupBy(quiet, (finding) => this.#quiet.get(finding));
    const repeated = new Set(
      quiet.flatMap((one) =>
        this.thatMayCover(one).filter(({ pattern }) => pattern === one.pattern),
      ),
    );
    const places = this.#all.flatMap((dismissal) => {
      const [finding] = byDismissal.get(dismissal) ?? [];
      if (finding) return DismissedFinding.parse({ ...finding, dismissal });
      const isOnThread = dismissal.from === "reaction" || dismissal.from === "reply";
      if (!isOnThread || repeated.has(dismissal)) return [];
      return DismissedFinding.parse({ ...dismissal, ...dismissal.location, dismissal });
    });
    // A place that only the working tree's file dismisses must still be shown as such.
    const together = Map.groupBy(places, ({ dismissal: { id, from } }) => `${from} ${id}`);
    return [...together.values()].flatMap((all) => {
      const [first, ...others] = all.sort((a, b) => compareSeverity(a.severity, b.severity));
      if (!first || others.length === 0) return all;
      return { ...first, otherPlaces: others.map((place) => Location.parse(place)) };
    });
  }
}
