import { wordProblem } from "@revtrace/core";
import { formatCount, formatList, ProblemError, phrase, setting } from "@revtrace/core/internal";
import { mayCover } from "../../findings/dismissals/cover.ts";
import { hashPrecedent, selectPrecedents } from "../../findings/dismissals/precedents.ts";
import { VerifierReply } from "../../findings/replies.ts";
import { applyVerdicts, type Judged, verdictsInOrder } from "../../findings/verdicts.ts";
import { givesAdvice } from "../../lenses/advice.ts";
import { SHARED_INSTRUCTIONS } from "../../lenses/instructions.ts";
import { listLenses } from "../../lenses/lenses.ts";
import { verifierMessage } from "../../lenses/messages.ts";
import { computeRetryLimit } from "../../shared/options.ts";
import { toSharedStart } from "../../units/shared-start.ts";
import type { UnitState } from "../../units/unit-state.ts";
import { type RunContext, requireModels, type StageBody, toFailure } from "../run.ts";

export const verifyStage: StageBody<UnitState> = async (state, { services, run, ask }) => {
  const { unit, round, candidates, files, dismissals } = state;
  // Past dismissals must not sway the verdict on an earlier finding, or on one that is dismissed
  // already.
  const precedents = selectPrecedents(candidates, dismissals, ({ earlierId, finding }) =>
    Boolean(earlierId ?? (finding && dismissals.some((one) => mayCover(one, finding)))),
  );
  const shown = precedents.length > 0 && {
    precedents: [
      ...state.precedents,
      ...precedents.map(({ dismissal }) => hashPrecedent(dismissal)),
    ],
  };
  const failed = (judged: Judged, error: unknown): Partial<UnitState> => ({
    ...judged,
    ...shown,
    candidates: [],
    failures: [toFailure(error, { stage: "verify", unit: unit.index, round }, run)],
  });
  const { limits } = requireModels(run);
  let reply: VerifierReply;
  try {
    reply = await ask({
      name: "verifier",
      instructions: SHARED_INSTRUCTIONS,
      rules: state.rules,
      shared: toSharedStart(state, limits, false),
      message: verifierMessage(
        candidates,
        { lenses: listLenses(services.rules), precedents },
        limits.asideTokens,
      ),
      reply: VerifierReply,
      findGap: (value) => missingVerdicts(value, candidates.length),
    });
  } catch (error) {
    return failed(applyVerdicts(candidates, [], files), error);
  }

  const verdicts = verdictsInOrder(reply.verdicts, candidates.length).map((verdict, at) => {
    const keepsItsRating = givesAdvice(candidates[at]?.source ?? "", services.rules);
    return verdict && keepsItsRating ? { ...verdict, severity: null } : verdict;
  });
  const judged = applyVerdicts(candidates, verdicts, files);
  if (judged.findings.every((finding) => finding.verdict === "verified")) {
    return { ...judged, ...shown, candidates: [], ...decideRetry(state, reply, { services, run }) };
  }
  const gap =
    missingVerdicts(reply, candidates.length) ??
    "it accepted a claim on code that isn't in the diff";
  const error = new ProblemError(`The verifier's reply fell short: ${gap}.`, {
    remedy: phrase`Run again, or choose a stronger ${setting.model}.`,
  });
  return failed(judged, error);
};

function decideRetry(
  { round, retries, unit, failures }: UnitState,
  { needsRetry, feedback }: VerifierReply,
  { services, run }: RunContext,
): Partial<UnitState> {
  // A unit with a failed lens is incomplete, whatever a retry finds.
  if (!needsRetry || failures.length > 0) return {};
  const limit = computeRetryLimit(services.settings);
  if (retries < limit) {
    return { looksAgain: true, feedback: feedback ?? "", round: round + 1, retries: retries + 1 };
  }
  const paths = formatList(unit.parts.map((part) => part.path));
  const warning = phrase`The verifier asked for another look at ${paths}, past the limit of ${formatCount(limit, "extra round")} (${setting.maxRetries}).`;
  return { warnings: [wordProblem(warning, run.settingNames)] };
}

function missingVerdicts({ verdicts }: VerifierReply, candidates: number): string | undefined {
  const missing = verdictsInOrder(verdicts, candidates).flatMap((verdict, at) =>
    verdict ? [] : `${at + 1}`,
  );
  if (missing.length === 0) return undefined;
  return `it had no single verdict for candidate ${formatList(missing, 10)} of ${candidates}, counting from 1`;
}
