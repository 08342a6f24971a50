import { formatList, ProblemError, phrase, setting } from "@revtrace/core/internal";
import { hashPrecedent, selectPrecedents } from "../../findings/dismissals/precedents.ts";
import { mayCover } from "../../findings/lifetime.ts";
import { VerifierReply } from "../../findings/replies.ts";
import { applyVerdicts, type Judged, verdictsInOrder } from "../../findings/verdicts.ts";
import { VERIFIER_INSTRUCTIONS } from "../../lenses/instructions.ts";
import { precedentsMessage, verifierMessage } from "../../lenses/messages.ts";
import type { UnitState } from "../../units/unit-state.ts";
import { requireModels, type StageBody, toFailure } from "../run.ts";
import { decideFurtherLook } from "./further-look.ts";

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
    furtherLook: null,
    failures: [toFailure(error, { stage: "verify", unit: unit.index, round }, run)],
  });
  let reply: VerifierReply;
  try {
    reply = await ask({
      name: "verifier",
      instructions: VERIFIER_INSTRUCTIONS,
      message:
        verifierMessage(state.briefing, candidates) +
        precedentsMessage(precedents, requireModels(run).limits.asideTokens),
      rules: state.rules,
      reply: VerifierReply,
      mayUseTools: true,
      findGap: (value) => missingVerdicts(value, candidates.length),
    });
  } catch (error) {
    return failed(applyVerdicts(candidates, [], files), error);
  }

  const verdicts = verdictsInOrder(reply.verdicts, candidates.length);
  const judged = applyVerdicts(candidates, verdicts, files);
  if (judged.findings.every((finding) => finding.verdict === "verified")) {
    return {
      ...judged,
      ...shown,
      ...decideFurtherLook(state, services.settings, run.settingNames, reply),
    };
  }
  const gap =
    missingVerdicts(reply, candidates.length) ??
    "it accepted a claim on code that isn't in the diff";
  const error = new ProblemError(`The verifier's reply fell short: ${gap}.`, {
    remedy: phrase`Run again, or choose a stronger ${setting.model}.`,
  });
  return failed(judged, error);
};

function missingVerdicts({ verdicts }: VerifierReply, candidates: number): string | undefined {
  const missing = verdictsInOrder(verdicts, candidates).flatMap((verdict, at) =>
    verdict ? [] : `${at + 1}`,
  );
  if (missing.length === 0) return undefined;
  return `it had no single verdict for candidate ${formatList(missing, 10)} of ${candidates}, counting from 1`;
}
