import { compareSeverity } from "@revtrace/core";
import { type Candidate, discard } from "../findings/candidate.ts";
import { groundClaim } from "../findings/ground-claim.ts";
import { isRepeat } from "../findings/merge.ts";
import type { StageBody } from "../run.ts";
import type { UnitState } from "../unit-state.ts";

/** Finds each claim of this round in the diff, and hands the verifier those worth its time. */
export const groundStage: StageBody<UnitState> = ({ replies, round, files, findings }) => {
  const claims = replies
    .filter((reply) => reply.round === round)
    .flatMap(({ lens, findings }) => findings.map((claim) => ({ claim, source: lens })));
  const distinct = Map.groupBy(claims, ({ claim }) => JSON.stringify(claim));
  const grounded = [...distinct.values()]
    .flatMap((same) => same.slice(0, 1))
    .map((sourced): Candidate => ({ ...sourced, finding: groundClaim(sourced, files) }));

  const accepted = findings.filter((finding) => finding.verdict === "verified");
  const isNew = ({ finding }: Candidate): boolean =>
    !finding || !accepted.some((earlier) => isRepeat(earlier, finding));
  return {
    feedback: null,
    candidates: grounded.filter(deservesVerdict).filter(isNew),
    discarded: grounded
      .filter((candidate) => !deservesVerdict(candidate))
      .map((candidate) => discard(candidate, "ungrounded", "Its evidence is not in the diff.")),
  };
};

/** A serious claim is worth a verdict even with a false quote: the verifier may place it. */
function deservesVerdict({ finding, claim }: Candidate): boolean {
  return finding !== null || compareSeverity(claim.severity, "high") <= 0;
}
