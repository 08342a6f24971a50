import type { FileDiff, Finding } from "@revtrace/core";
import type { Candidate } from "./candidate.ts";
import { fileNamed, locate } from "./locate.ts";
import { placeFinding } from "./place.ts";
import { usableSuggestion } from "./suggestion.ts";

/** A unit's files: the parts that the model saw, and the whole diffs that ids come from. */
export interface UnitFiles {
  shown: readonly FileDiff[];
  whole: readonly FileDiff[];
  /** Every file of the change, since code may have moved in from another unit. */
  all: readonly FileDiff[];
}

type Sourced = Pick<Candidate, "claim" | "source">;

/** The unverified finding that a claim makes, if its evidence is in the diff. */
export function groundClaim({ claim, source }: Sourced, files: UnitFiles): Finding | null {
  const located = locate(claim, files.shown);
  const file = files.whole.find(({ path }) => path === located?.location.path);
  if (!located || !file) return null;
  const finding = placeFinding(file, located.location, claim, { source, verdict: "unverified" });
  const replaceable = located.exact && finding.side === "new";
  const suggestion = replaceable ? usableSuggestion(claim.suggestion, finding.evidence) : null;
  return { ...finding, suggestion };
}

/** For a serious claim with no true quote, which must not vanish: the line that it names. */
export function placeByNumber({ claim, source }: Sourced, files: UnitFiles): Finding {
  const file = fileNamed(claim.path, files.whole);
  const line = Math.max(claim.line, 1);
  const location = { path: file?.path ?? claim.path, line, endLine: line, side: "new" } as const;
  const defect = { ...claim, suggestion: null };
  return placeFinding(file, location, defect, { source, verdict: "unverified" });
}
