import type { FileDiff, Finding, Location, Snippet } from "@revtrace/core";
import { overlaps } from "@revtrace/core/internal";
import type { Candidate } from "./candidate.ts";
import { fitSuggestion, locateShown } from "./ground-in-view.ts";
import { placeOnMove } from "./ground-on-move.ts";
import { traceLineage } from "./lineage.ts";
import { fileNamed } from "./locate.ts";
import { placeFinding } from "./place.ts";

/** A unit's files: the parts that the model saw, and the whole diffs that ids come from. */
export interface UnitFiles {
  shown: readonly FileDiff[];
  whole: readonly FileDiff[];
  /** Every file of the change, since code may have moved in from another unit. */
  all: readonly FileDiff[];
  /** By the path of a moved or deleted file, the lines that were shown as relying on its old one. */
  mentions?: ReadonlyMap<string, readonly Snippet[]>;
}

type Sourced = Pick<Candidate, "claim" | "source">;

/** Looks up each of a claim's quotes. If its own is not in the diff, the next that is stands in. */
export function groundCandidate({ claim, source }: Sourced, files: UnitFiles): Candidate {
  const elsewhere = claim.alsoAt.map((quote) => ({ ...claim, ...quote, suggestion: null }));
  const placed: { claim: Candidate["claim"]; finding: Finding }[] = [];
  for (const each of [claim, ...elsewhere]) {
    const finding = groundClaim({ claim: each, source }, files);
    if (finding && !placed.some((other) => overlaps(other.finding, finding)))
      placed.push({ claim: each, finding });
  }
  const [first, ...others] = placed;
  if (!first) return { claim, source, finding: null, lineage: null };
  const otherPlaces = others.map(({ finding }) => finding);
  return { ...first, source, lineage: traceLineage(first.finding, files.all), otherPlaces };
}

/** The unverified finding that a claim makes, if its evidence is in the diff. */
export function groundClaim({ claim, source }: Sourced, files: UnitFiles): Finding | null {
  const located = locateShown(claim, files.shown);
  const named = files.whole.find(({ path }) => path === located?.location.path);
  const onMove = named?.hunks.length
    ? undefined
    : placeOnMove(claim, named ? [named] : files.shown, files.mentions);
  const location = onMove?.location ?? located?.location;
  const file = files.whole.find(({ path }) => path === location?.path);
  if (!location || !file) return null;
  const explanation = onMove ? `${claim.explanation}\n\n${onMove.note}` : claim.explanation;
  const defect = { ...claim, explanation };
  const finding = placeFinding(file, location, defect, { source, verdict: "unverified" });
  const replaceable = located?.exact && finding.side === "new";
  const suggestion = replaceable ? fitSuggestion(claim.suggestion, finding, files.shown) : null;
  return { ...finding, suggestion };
}

/**
 * Places a serious claim at the line that it names, so that it is not lost when its quote is not in
 * the diff.
 */
export function placeByNumber({ claim, source }: Sourced, files: UnitFiles): Finding {
  const file = fileNamed(claim.path, files.whole);
  const line = Math.max(claim.line, 1);
  const location = { path: file?.path ?? claim.path, line, endLine: line, side: "new" } as const;
  return placeClaim({ claim, source }, location, files);
}

/** The claim on lines that it did not quote, where its suggestion can't apply. */
export function placeClaim(
  { claim, source }: Sourced,
  location: Location,
  files: UnitFiles,
): Finding {
  const file = files.whole.find(({ path }) => path === location.path);
  const defect = { ...claim, suggestion: null };
  return placeFinding(file, location, defect, { source, verdict: "unverified" });
}
