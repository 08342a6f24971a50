import { applyVerdicts, verdictsInOrder } from "../findings/verdicts.ts";
import { VerifierReply } from "../model/replies.ts";
import { retryLimitOf } from "../options.ts";
import { VERIFIER_INSTRUCTIONS } from "../prompts/instructions.ts";
import { verifierMessage } from "../prompts/messages.ts";
import type { Run, StageBody } from "../run.ts";
import type { UnitState } from "../unit-state.ts";
import { count, shortList } from "../wording.ts";
import { failureOf } from "./failure.ts";

export const verifyStage: StageBody<UnitState> = async (state, { run, ask }) => {
  const { unit, round, candidates, files } = state;
  const key = { stage: "verify", unit: unit.index, round };
  let reply: VerifierReply;
  try {
    reply = await ask({
      name: "verifier",
      instructions: VERIFIER_INSTRUCTIONS,
      message: verifierMessage(state.briefing, candidates),
      reply: VerifierReply,
      gapIn: (value) => missingVerdicts(value, candidates.length),
    });
  } catch (error) {
    return { ...applyVerdicts(candidates, [], files), failures: [failureOf(error, key, run)] };
  }

  const verdicts = verdictsInOrder(reply.verdicts, candidates.length);
  const judged = applyVerdicts(candidates, verdicts, files);
  if (judged.findings.every((finding) => finding.verdict === "verified")) {
    return { ...judged, ...retryAfter(reply, state, run) };
  }
  const gap =
    missingVerdicts(reply, candidates.length) ??
    "it accepted a claim on code that isn't in the diff";
  const error = new Error(
    `The verifier's reply fell short: ${gap}. Run again, or choose a stronger --model.`,
  );
  return { ...judged, failures: [failureOf(error, key, run)] };
};

function missingVerdicts({ verdicts }: VerifierReply, candidates: number): string | undefined {
  const missing = verdictsInOrder(verdicts, candidates).flatMap((verdict, at) =>
    verdict ? [] : `${at + 1}`,
  );
  if (missing.length === 0) return undefined;
  return `it had no single verdict for candidate ${shortList(missing, 10)} of ${candidates}, counting from 1`;
}

function retryAfter(reply: VerifierReply, state: UnitState, run: Run): Partial<UnitState> {
  const limit = retryLimitOf(run.settings);
  // A unit whose lens failed has failed, whatever a further round finds.
  if (!reply.needsRetry || state.failures.length > 0) return {};
  if (state.round < limit) return { round: state.round + 1, feedback: reply.feedback ?? "" };
  const paths = shortList(state.unit.parts.map((part) => part.path));
  return {
    warnings: [
      `The verifier asked for another look at ${paths}, past the limit of ${count(limit, "extra round")} (--max-retries).`,
    ],
  };
}
