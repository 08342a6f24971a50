import type { Finding } from "@revtrace/core";
import { compareSeverity } from "@revtrace/core/internal";
import { citeRule } from "../../context/team-rules.ts";
import { type Candidate, discard } from "../../findings/candidate.ts";
import { groundCandidate } from "../../findings/ground-claim.ts";
import { weighsAsMuch } from "../../findings/lifetime.ts";
import { fileNamed } from "../../findings/locate.ts";
import { isRepeat } from "../../findings/merge.ts";
import { hasSameTitle } from "../../findings/same-defect.ts";
import type { UnitState } from "../../units/unit-state.ts";
import type { StageBody } from "../run.ts";
import { decideFurtherLook } from "./further-look.ts";

type RawClaim = UnitState["replies"][number]["findings"][number];

/**
 * Looks up each claim's quote in the diff. Claims that are found, or are serious, go on to the
 * verifier.
 */
export const groundStage: StageBody<UnitState> = (state, { services, run }) => {
  const claims = state.replies
    .filter((reply) => reply.round === state.round)
    .flatMap(({ lens, findings }) => findings.map((claim) => ({ claim, lens })));
  const grounded = [...Map.groupBy(claims, ({ claim }) => JSON.stringify(claim)).values()]
    .flatMap((same) => same.slice(0, 1))
    .map(({ claim, lens }) => toCandidate(claim, lens, state));

  const isAccepted = (finding: Finding): boolean =>
    state.findings.some(
      (one) => isRepeat(one, finding) && hasSameTitle(one, finding) && weighsAsMuch(one, finding),
    );
  const candidates = grounded
    .filter(deservesVerdict)
    .filter(
      ({ finding, otherPlaces = [] }) => !finding || ![finding, ...otherPlaces].every(isAccepted),
    )
    .concat(state.round === 0 && state.failures.length === 0 ? state.earlier : []);
  return {
    candidates,
    discarded: grounded
      .filter((candidate) => !deservesVerdict(candidate))
      .map((candidate) => discard(candidate, "ungrounded", "Its evidence is not in the diff.")),
    ...(candidates.length === 0 && decideFurtherLook(state, services.settings, run.settingNames)),
  };
};

function toCandidate({ rule, ...raw }: RawClaim, source: string, state: UnitState): Candidate {
  const { files, rulesByPath } = state;
  const rules = rulesByPath.get(fileNamed(raw.path, files.whole)?.path ?? "") ?? [];
  const explanation = [raw.explanation, citeRule(rule, rules)].filter(Boolean).join("\n\n");
  return groundCandidate({ claim: { ...raw, explanation }, source }, files);
}

/**
 * A serious claim goes to the verifier even when its quote is not in the diff, since the verifier
 * may find the line.
 */
function deservesVerdict({ finding, claim }: Candidate): boolean {
  return finding !== null || compareSeverity(claim.severity, "high") <= 0;
}
