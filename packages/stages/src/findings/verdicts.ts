import { type DiscardedCandidate, type Finding, Location } from "@revtrace/core";
import { compareSeverity, formatList } from "@revtrace/core/internal";
import { hashJson } from "../shared/digest.ts";
import { type Candidate, discard } from "./candidate.ts";
import { groundClaim, placeByNumber, placeClaim, type UnitFiles } from "./ground-claim.ts";
import { Groups } from "./groups.ts";
import { findSuccessor, keepRating, weighsAsMuch } from "./lifetime.ts";
import { decideOrigin, traceLineage } from "./lineage.ts";
import type { DisputeVerdict, Verdict } from "./replies.ts";
import { compareCauses, hasSameTitle } from "./same-defect.ts";

const BATCH_ID_LENGTH = 12;

/** Each candidate's verdict, in order; undefined where there is none that can be trusted. */
export function verdictsInOrder<T extends DisputeVerdict>(
  verdicts: readonly T[],
  candidates: number,
): (T | undefined)[] {
  // A verifier that counts from 0 would have each verdict land on the wrong candidate.
  const misnumbered = verdicts.some(({ index }) => index < 1);
  const byIndex = Map.groupBy(misnumbered ? [] : verdicts, ({ index }) => index);
  return Array.from({ length: candidates }, (_, at) => {
    const [first, ...others] = byIndex.get(at + 1) ?? [];
    return others.every(({ accepted }) => accepted === first?.accepted) ? first : undefined;
  });
}

export function missingVerdicts(
  { verdicts }: { verdicts: readonly DisputeVerdict[] },
  candidates: number,
): string | undefined {
  const missing = verdictsInOrder(verdicts, candidates).flatMap((verdict, at) =>
    verdict ? [] : `${at + 1}`,
  );
  if (missing.length === 0) return undefined;
  return `it had no single verdict for candidate ${formatList(missing, 10)} of ${candidates}, counting from 1`;
}

export interface Judged {
  findings: Finding[];
  discarded: DiscardedCandidate[];
}

/**
 * Every candidate ends as a finding at each of its places, verified or not, or is discarded with a
 * reason. Those of one root cause share a `cause`, and each keeps its own rating.
 */
export function applyVerdicts(
  candidates: readonly Candidate[],
  verdicts: readonly (Verdict | undefined)[],
  files: UnitFiles,
): Judged {
  const judged: Judged = { findings: [], discarded: [] };
  const causeOf = nameCauses(candidates, verdicts);
  // The lenses' claims come before the earlier findings.
  const fresh: Finding[] = [];
  candidates.forEach((candidate, at) => {
    const decidedAt = followDuplicate(verdicts, at);
    const verdict = verdicts[decidedAt] && verdicts[at];
    if (verdict && !verdicts[decidedAt]?.accepted) {
      judged.discarded.push(discard(candidate, "rejected", verdict.reason));
      return;
    }
    // A duplicate whose quote is not in the diff stands on the lines of the claim that it repeats.
    const twin = candidates[decidedAt]?.finding;
    const placed =
      candidate.finding ??
      placedByVerifier(candidate, verdict, files) ??
      (twin ? placeClaim(candidate, Location.parse(twin), files) : null);
    const own = placed ?? placeByNumber(candidate, files);
    // Acceptance counts only for a claim that stands on a line of the diff.
    const counted = placed !== null || own.excerpt.length > 0 ? verdict : undefined;
    for (const place of [own, ...(candidate.otherPlaces ?? [])]) {
      const cause = { ...causeOf(at), rank: place.cause?.rank ?? judged.findings.length };
      const rated = { ...rate(place, counted, files), cause };
      if (candidate.earlierId === undefined) fresh.push(rated);
      else if (isLeftToSettle(place, rated, fresh)) continue;
      judged.findings.push(rated);
    }
  });
  return judged;
}

function rate(finding: Finding, verdict: Verdict | undefined, files: UnitFiles): Finding {
  if (!verdict) return { ...finding, origin: "introduced", verdict: "unverified" };
  return keepRating(finding, {
    ...finding,
    severity: chooseSeverity(finding, verdict),
    origin: decideOrigin(traceLineage(finding, files.all), verdict.introduced),
    verdict: "verified",
  });
}

/** A word such as `warning` may raise a rating, but only one of ours lowers it. */
function chooseSeverity(finding: Finding, { severity, guessed }: Verdict): Finding["severity"] {
  if (severity === null) return finding.severity;
  const lowersByGuess =
    guessed?.includes("severity") && compareSeverity(severity, finding.severity) > 0;
  return lowersByGuess ? finding.severity : severity;
}

/** Whether `settleFindings` is to decide if a new finding on its lines replaces an earlier one. */
function isLeftToSettle(before: Finding, rated: Finding, fresh: readonly Finding[]): boolean {
  const successor = weighsAsMuch(before, rated) && findSuccessor(rated, fresh);
  if (!successor) return false;
  return hasSameTitle(successor, rated) || compareCauses(successor, rated) === undefined;
}

/** The position of the other candidate that a verdict names as the same, if there is such a one. */
function findTwin(verdicts: readonly (Verdict | undefined)[], at: number): number | undefined {
  const twin = (verdicts[at]?.sameAs ?? 0) - 1;
  return twin !== at && twin >= 0 && twin < verdicts.length ? twin : undefined;
}

/** A candidate that is rejected only as a duplicate stands or falls with the one that it repeats. */
function followDuplicate(verdicts: readonly (Verdict | undefined)[], start: number): number {
  const seen = new Set<number>();
  let at = start;
  while (verdicts[at]?.accepted === false && !seen.has(at)) {
    seen.add(at);
    at = findTwin(verdicts, at) ?? at;
  }
  return at;
}

/** Causes from many reviews meet in the cache, so their ids come from all that was judged. */
function nameCauses(
  candidates: readonly Candidate[],
  verdicts: readonly (Verdict | undefined)[],
): (at: number) => { id: string; batch?: string } {
  const twins = candidates.map((_, at) => findTwin(verdicts, at));
  const groups = new Groups(twins.map((twin, at) => [twin ?? at, at] as const));
  const claims = candidates.map(({ claim, finding }) => [claim, finding?.id]);
  const batch = hashJson([claims, twins]).slice(0, BATCH_ID_LENGTH);
  return (at) => {
    const isTold = twins[at] !== undefined || verdicts[at]?.sameAs === null;
    return { id: `${batch}-${groups.find(at)}`, ...(isTold && { batch }) };
  };
}

function placedByVerifier(
  { claim, source }: Candidate,
  verdict: Verdict | undefined,
  files: UnitFiles,
): Finding | null {
  if (!verdict?.evidence) return null;
  const requoted = { ...claim, evidence: verdict.evidence, suggestion: null };
  return groundClaim({ claim: requoted, source }, files);
}
