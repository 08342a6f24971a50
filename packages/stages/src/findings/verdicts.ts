import type { DiscardedCandidate, Finding } from "@revtrace/core";
import { type Candidate, discard } from "./candidate.ts";
import { groundClaim, placeByNumber, type UnitFiles } from "./ground-claim.ts";
import { findSuccessor, keepRating, weighsAsMuch } from "./lifetime.ts";
import { decideOrigin, traceLineage } from "./lineage.ts";
import type { Verdict } from "./replies.ts";

/** Each candidate's verdict, in order; undefined where there is none that can be trusted. */
export function verdictsInOrder(
  verdicts: readonly Verdict[],
  candidates: number,
): (Verdict | undefined)[] {
  // A verifier that counts from 0 would have each verdict land on the wrong candidate.
  const misnumbered = verdicts.some(({ index }) => index < 1);
  const byIndex = Map.groupBy(misnumbered ? [] : verdicts, ({ index }) => index);
  return Array.from({ length: candidates }, (_, at) => {
    const [first, ...others] = byIndex.get(at + 1) ?? [];
    return others.every(({ accepted }) => accepted === first?.accepted) ? first : undefined;
  });
}

export interface Judged {
  findings: Finding[];
  discarded: DiscardedCandidate[];
}

/** Every candidate ends as a finding, verified or not, or is discarded with a reason. */
export function applyVerdicts(
  candidates: readonly Candidate[],
  verdicts: readonly (Verdict | undefined)[],
  files: UnitFiles,
): Judged {
  const judged: Judged = { findings: [], discarded: [] };
  // The lenses' claims come before the earlier findings.
  const fresh: Finding[] = [];
  candidates.forEach((candidate, at) => {
    const verdict = verdicts[at];
    if (verdict?.accepted === false) {
      judged.discarded.push(discard(candidate, "rejected", verdict.reason));
      return;
    }
    const isEarlier = candidate.earlierId !== undefined;
    const placed = candidate.finding ?? placedByVerifier(candidate, verdict, files);
    const finding = placed ?? placeByNumber(candidate, files);
    // Acceptance counts only for a claim that stands on a line of the diff.
    const verified = verdict !== undefined && (placed !== null || finding.excerpt.length > 0);
    const severity = verdict?.severity ?? finding.severity;
    const origin = verified
      ? decideOrigin(traceLineage(finding, files.all), verdict.introduced)
      : "introduced";
    const judgedOne: Finding = {
      ...finding,
      severity,
      origin,
      verdict: verified ? "verified" : "unverified",
    };
    const rated = verified ? keepRating(finding, judgedOne) : judgedOne;
    if (!isEarlier) fresh.push(rated);
    // `settleFindings` decides later whether a new finding on the same lines replaces this earlier
    // one.
    const isLeftToSettle = isEarlier && weighsAsMuch(finding, rated) && findSuccessor(rated, fresh);
    if (!isLeftToSettle) judged.findings.push(rated);
  });
  return judged;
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
