import { wordProblem } from "@revtrace/core";
import { formatCount, formatList, ProblemError, phrase, setting } from "@revtrace/core/internal";
import type { Candidate } from "../../findings/candidate.ts";
import { mayCover } from "../../findings/dismissals/cover.ts";
import {
  hashPrecedent,
  type Precedent,
  selectPrecedents,
} from "../../findings/dismissals/precedents.ts";
import { type Verdict, VerifierReply } from "../../findings/replies.ts";
import { applyVerdicts, missingVerdicts, verdictsInOrder } from "../../findings/verdicts.ts";
import { keepAdviceRating } from "../../lenses/advice.ts";
import { SHARED_INSTRUCTIONS } from "../../lenses/instructions.ts";
import { listLenses } from "../../lenses/lenses.ts";
import { verifierMessage } from "../../lenses/messages.ts";
import { computeRetryLimit } from "../../shared/options.ts";
import { countTokens } from "../../shared/tokens.ts";
import { toSharedStart } from "../../units/shared-start.ts";
import type { UnitState } from "../../units/unit-state.ts";
import { type Resources, requireModels, type StageBody } from "../run.ts";
import { hasFailedLook } from "./looks.ts";

/** So few fit in the margin that is left in every prompt. */
const FEW_CANDIDATES = 3;

export const verifyStage: StageBody<UnitState> = async (state, { services, run, ask, fail }) => {
  const { candidates, files, dismissals } = state;
  const { limits } = requireModels(run);
  const lenses = listLenses(services.rules);
  const toBatch = (some: readonly Candidate[]): Batch => {
    // Past dismissals must not sway the verdict on an earlier finding, or on one that is dismissed
    // already.
    const precedents = selectPrecedents(some, dismissals, ({ earlierId, finding }) =>
      Boolean(earlierId ?? (finding && dismissals.some((one) => mayCover(one, finding)))),
    );
    const message = verifierMessage(some, { lenses, precedents }, limits.asideTokens);
    return { count: some.length, precedents, message };
  };
  const room = limits.questionTokens - countTokens(state.rules + state.briefing);
  const batches = splitToFit(candidates, toBatch, room);

  const verdicts: (Verdict | undefined)[] = [];
  const replies: VerifierReply[] = [];
  const errors: unknown[] = [];
  let gap: string | undefined;
  for (const { count, message } of batches) {
    const reply = await ask({
      name: "verifier",
      instructions: SHARED_INSTRUCTIONS,
      rules: state.rules,
      shared: toSharedStart(state, limits, verdicts.length + count < candidates.length),
      message,
      reply: VerifierReply,
      findGap: (value) => missingVerdicts(value, count),
    }).catch((error: unknown) => void errors.push(error));
    if (!reply) break;
    replies.push(reply);
    gap ??= missingVerdicts(reply, count);
    const start = verdicts.length;
    for (const verdict of verdictsInOrder(reply.verdicts, count))
      verdicts.push(verdict && batches.length > 1 ? renumber(verdict, start, count) : verdict);
  }

  const rated = verdicts.map(
    (verdict, at) =>
      verdict && keepAdviceRating(verdict, candidates[at]?.source ?? "", services.rules),
  );
  const judged = applyVerdicts(candidates, rated, files);
  const shown = batches.flatMap(({ precedents }) => precedents);
  const precedents = [...state.precedents, ...shown.map((one) => hashPrecedent(one.dismissal))];
  const update = { ...judged, ...(shown.length > 0 && { precedents }), candidates: [] };
  if (errors.length === 0 && judged.findings.every(({ verdict }) => verdict === "verified")) {
    const asksAgain = replies.find(({ needsRetry }) => needsRetry);
    return { ...update, ...(asksAgain && decideRetry(state, asksAgain, { services, run })) };
  }
  const error =
    errors[0] ??
    new ProblemError(
      `The verifier's reply fell short: ${gap ?? "it accepted a claim on code that isn't in the diff"}.`,
      { remedy: phrase`Run again, or choose a stronger ${setting.model}.` },
    );
  return { ...update, failures: [fail(error)] };
};

/** The candidates of one call. */
interface Batch {
  count: number;
  precedents: Precedent[];
  message: string;
}

/** The claims of several looks may be more than a small window holds beside the unit. */
function splitToFit(
  candidates: readonly Candidate[],
  toBatch: (some: readonly Candidate[]) => Batch,
  room: number,
): Batch[] {
  const whole = toBatch(candidates);
  if (whole.count <= FEW_CANDIDATES || countTokens(whole.message) <= room) return [whole];
  const half = Math.ceil(whole.count / 2);
  return [candidates.slice(0, half), candidates.slice(half)].flatMap((some) =>
    splitToFit(some, toBatch, room),
  );
}

/** That a candidate repeats none in its own batch says nothing of the others. */
function renumber(verdict: Verdict, start: number, count: number): Verdict {
  const twin = verdict.sameAs ?? 0;
  return { ...verdict, sameAs: twin >= 1 && twin <= count ? start + twin : 0 };
}

function decideRetry(
  { round, retries, unit, failures }: UnitState,
  { feedback }: VerifierReply,
  { services, run }: Resources,
): Partial<UnitState> {
  // A unit with a failed lens is incomplete, whatever a retry finds.
  if (hasFailedLook({ failures })) return {};
  const limit = computeRetryLimit(services.settings);
  if (retries < limit) {
    return { looksAgain: true, feedback: feedback ?? "", round: round + 1, retries: retries + 1 };
  }
  const paths = formatList(unit.parts.map((part) => part.path));
  const warning = phrase`The verifier asked for another look at ${paths}, past the limit of ${formatCount(limit, "extra round")} (${setting.maxRetries}).`;
  return { warnings: [wordProblem(warning, run.settingNames)] };
}
