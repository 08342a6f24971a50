import type { Finding } from "@revtrace/core";
import { compareSeverity, firstOfEach } from "@revtrace/core/internal";
import { citeRule } from "../../context/team-rules.ts";
import { type Candidate, discard } from "../../findings/candidate.ts";
import { groundCandidate } from "../../findings/ground-claim.ts";
import { weighsAsMuch } from "../../findings/lifetime.ts";
import { fileNamed } from "../../findings/locate.ts";
import { isRepeat } from "../../findings/merge.ts";
import { hasSameTitle } from "../../findings/same-defect.ts";
import { rateClaim } from "../../lenses/advice.ts";
import { BudgetError } from "../../runtime/budget/budget.ts";
import type { UnitState } from "../../units/unit-state.ts";
import { requireModels, type StageBody } from "../run.ts";
import { findShortfall, hasFailedLook, needsFurtherLook, withoutEchoes } from "./looks.ts";

type RawClaim = UnitState["replies"][number]["findings"][number];

/**
 * Looks up each claim's quote in the diff. Claims that are found, or are serious, wait for the
 * verifier, and a round that brought many is followed by another.
 */
export const groundStage: StageBody<UnitState> = (
  state,
  { services: { rules, settings }, run, fail },
) => {
  const claimed = state.replies
    .filter((reply) => reply.round === state.round)
    .flatMap(({ lens, findings }) =>
      findings.map((claim) =>
        toCandidate({ ...claim, severity: rateClaim(claim.severity, lens, rules) }, lens, state),
      ),
    );
  const grounded = withoutCopies(claimed, state.candidates);

  const isAccepted = (finding: Finding): boolean =>
    state.findings.some(
      (one) => isRepeat(one, finding) && hasSameTitle(one, finding) && weighsAsMuch(one, finding),
    );
  const fresh = grounded
    .filter(deservesVerdict)
    .filter(
      ({ finding, otherPlaces = [] }) => !finding || ![finding, ...otherPlaces].every(isAccepted),
    );
  const isDue = needsFurtherLook(state, run.relay ? withoutEchoes(fresh) : fresh, settings);
  const refusal = isDue && fresh.length > 0 ? findShortfall(state, requireModels(run)) : undefined;
  const looksAgain = isDue && refusal === undefined;
  const isFirstVerdict = !looksAgain && state.retries === 0 && !hasFailedLook(state);
  return {
    candidates: [...state.candidates, ...fresh, ...(isFirstVerdict ? state.earlier : [])],
    discarded: grounded
      .filter((candidate) => !deservesVerdict(candidate))
      .map((candidate) => discard(candidate, "ungrounded", "Its evidence is not in the diff.")),
    looksAgain,
    // The failure is that of the round which never began, so the first one still counts as read.
    failures: refusal ? [{ ...fail(new BudgetError(refusal)), round: state.round + 1 }] : [],
    round: state.round + Number(looksAgain),
  };
};

function toCandidate({ rule, ...raw }: RawClaim, source: string, state: UnitState): Candidate {
  const { files, rulesByPath } = state;
  const rules = rulesByPath.get(fileNamed(raw.path, files.whole)?.path ?? "") ?? [];
  const explanation = [raw.explanation, citeRule(rule, rules)].filter(Boolean).join("\n\n");
  return groundCandidate({ claim: { ...raw, explanation }, source }, files);
}

/** The first of each claim that is made word for word, unless it already waits for a verdict. */
function withoutCopies(claimed: readonly Candidate[], waiting: readonly Candidate[]): Candidate[] {
  const toKey = ({ claim }: Candidate): string => JSON.stringify(claim);
  const known = new Set(waiting.map(toKey));
  return firstOfEach(claimed, toKey).filter((candidate) => !known.has(toKey(candidate)));
}

/**
 * A serious claim goes to the verifier even when its quote is not in the diff, since the verifier
 * may find the line.
 */
function deservesVerdict({ finding, claim }: Candidate): boolean {
  return finding !== null || compareSeverity(claim.severity, "high") <= 0;
}
