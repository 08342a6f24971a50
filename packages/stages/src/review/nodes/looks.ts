// Which lenses read a unit, and how often. A look is spent where it is likely to find more.
import { isTrivial } from "../../change/trivial.ts";
import type { Candidate } from "../../findings/candidate.ts";
import { SHARED_INSTRUCTIONS } from "../../lenses/instructions.ts";
import {
  COMBINED_LENS,
  FURTHER_LOOK_TASK,
  isBuiltIn,
  isGeneral,
  LOGIC_LENS,
  SECURITY_LENS,
} from "../../lenses/lenses.ts";
import type { ModelPool } from "../../runtime/calling/model-pool.ts";
import type { ReviewSettings } from "../../shared/options.ts";
import { countTokens } from "../../shared/tokens.ts";
import type { UnitState } from "../../units/unit-state.ts";

/** Defects cluster: so many claims about one unit suggest that more are left. */
const MANY_CLAIMS = 2;
/** After the first round, and apart from the verifier's retries. */
export const MOST_FURTHER_LOOKS: Record<ReviewSettings["effort"], number> = {
  low: 0,
  medium: 2,
  high: 3,
};
/** Fewer changed lines than this usually take one call. */
const FEW_LINES = 10;

/** A finding that can't be read is a failure too, but must not cost what the other looks find. */
export function hasFailedLook({ failures }: Pick<UnitState, "failures">): boolean {
  return failures.some(({ cause }) => cause !== "unreadable" && cause !== "unanswered");
}

/** Adapted findings need only one call to check them. */
export function chooseGeneralLens({ unit, hint, round }: UnitState): string {
  const isAdapted = hint?.tier === "adapt" && round === 0;
  return isAdapted || unit.lenses.includes(COMBINED_LENS) ? COMBINED_LENS : LOGIC_LENS;
}

/**
 * The lenses that follow the first one. A provider's wait for it, to be shown what it found and to
 * read the unit from the provider's cache.
 */
export function chooseFollowingLenses(state: UnitState): string[] {
  if (state.round > 0 || hasFailedLook(state)) return [];
  const planned = state.unit.lenses.filter((stage) => !isGeneral(stage) && stage !== SECURITY_LENS);
  // The security lens decides for itself, since the first look may give it a reason.
  return chooseGeneralLens(state) === LOGIC_LENS ? [SECURITY_LENS, ...planned] : planned;
}

/** A security claim shows an attack surface where the code's words showed none. */
export function needsSecurityLook({ unit, replies }: UnitState): boolean {
  return (
    unit.lenses.includes(SECURITY_LENS) ||
    replies.some(({ findings }) => findings.some(({ category }) => category === "security"))
  );
}

/** The general lens reads a unit with many claims again, for as long as each look adds one. */
export function needsFurtherLook(
  state: UnitState,
  fresh: readonly Candidate[],
  { effort }: ReviewSettings,
): boolean {
  const { round, retries, hint } = state;
  // A unit with a failed lens is incomplete, whatever a further look finds.
  if (hasFailedLook(state) || retries > 0 || hint?.tier === "skeleton") return false;
  if (effort === "high" && round === 0) return true;
  // The security lens reports every kind of defect, so it counts as a further look.
  const lastLook = state.replies.findLast(({ lens }) => isBuiltIn(lens))?.lens;
  const counts = ({ source, claim }: Candidate): boolean =>
    isBuiltIn(source) && claim.severity !== "low";
  const isWorthIt =
    chooseGeneralLens(state) === LOGIC_LENS &&
    fresh.some((one) => one.source === lastLook && counts(one)) &&
    [...state.candidates, ...fresh].filter(counts).length >= MANY_CLAIMS;
  return isWorthIt && round < MOST_FURTHER_LOOKS[effort];
}

/** Lenses that were asked at once may claim the same lines, which suggests no further defect. */
export function withoutEchoes(fresh: readonly Candidate[]): Candidate[] {
  const echoes = ({ source, finding }: Candidate, { source: by, finding: first }: Candidate) =>
    source !== by &&
    finding &&
    finding.path === first?.path &&
    finding.line <= first.endLine &&
    first.line <= finding.endLine;
  return fresh.filter((one, at) => !fresh.slice(0, at).some((other) => echoes(one, other)));
}

/** A further look, the verifier, and one tool turn of the verifier's. */
const CALLS_TO_FINISH = 3;

/** Why the budget can't pay for a further look and still for the verdicts, if it can't. */
export function findShortfall(
  { rules, briefing }: UnitState,
  models: ModelPool,
): string | undefined {
  const tokens = countTokens(SHARED_INSTRUCTIONS + rules + briefing + FURTHER_LOOK_TASK);
  return models.findShortfall(tokens * CALLS_TO_FINISH);
}

/** Whether a lens's call will probably be followed by another lens or the verifier. */
export function expectsAnotherCall(state: UnitState, { effort }: ReviewSettings): boolean {
  const { unit, files, replies, candidates, earlier, retries } = state;
  const claims = [...candidates, ...earlier, ...replies.flatMap(({ findings }) => findings)];
  if (retries > 0 || claims.length > 0) return true;
  if (replies.length > 0) return false;
  if (unit.lenses.length > 1 || effort === "high") return true;
  const lines = files.shown.reduce((sum, file) => sum + file.additions + file.deletions, 0);
  return lines >= FEW_LINES && !files.shown.every(isTrivial);
}
