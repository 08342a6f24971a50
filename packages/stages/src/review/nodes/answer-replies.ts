import type { DisputeAnswer, ReviewState } from "@revtrace/core";
import {
  decideRuling,
  findOpenDisputes,
  type OpenDispute,
  type Ruling,
  toAnswer,
  toWithdrawals,
} from "../../findings/disputes.ts";
import { DisputeReply } from "../../findings/replies.ts";
import { missingVerdicts, verdictsInOrder } from "../../findings/verdicts.ts";
import { SHARED_INSTRUCTIONS } from "../../lenses/instructions.ts";
import { listLenses } from "../../lenses/lenses.ts";
import { disputeMessage } from "../../lenses/messages.ts";
import { compileRules } from "../../shared/rules.ts";
import { toDisputeUnit } from "../../units/dispute-unit.ts";
import { gatherMaterials } from "../../units/material.ts";
import { toSharedStart } from "../../units/shared-start.ts";
import { createUnitPreparer, toPlacedCandidate } from "../../units/unit-input.ts";
import { requireModels, type StageBody, type StageTools } from "../run.ts";
import { decideReadBy } from "./validate.ts";

/**
 * Follows the units, so that replies can neither spend their budget nor reach a prompt whose
 * result is cached. A thread that gets no answer keeps its finding, and waits for the next run.
 */
export const answerRepliesStage: StageBody<ReviewState> = async (state, tools) => {
  const answers: DisputeAnswer[] = [];
  const dismissals = [...state.dismissals];
  const warnings: string[] = [];
  const askVerifier = decideReadBy(tools) === "model" ? createJudge(state, tools) : undefined;
  for (const dispute of findOpenDisputes(state)) {
    const { places } = dispute;
    const tool = places.find(({ source }) => isTool(source, state))?.source;
    try {
      const ruling: Ruling | undefined = tool
        ? { outcome: "tool", reason: `${tool} reports it, and has the last word on its findings.` }
        : await askVerifier?.(dispute);
      if (!ruling) throw new Error("That takes a model.");
      const answer = toAnswer(dispute, ruling);
      answers.push(answer);
      dismissals.push(...toWithdrawals(dispute, answer));
    } catch (error) {
      warnings.push(
        `The reply on ${places[0]?.path}:${places[0]?.line} was not answered, so its finding stands. ${tools.fail(error).message}`,
      );
    }
  }
  return { answers, dismissals, warnings };
};

function isTool(source: string, { toolsRun, analyzerFindings }: ReviewState): boolean {
  return toolsRun.includes(source) || analyzerFindings.some((one) => one.source === source);
}

function createJudge(
  state: ReviewState,
  { services, run, ask }: StageTools,
): (dispute: OpenDispute) => Promise<Ruling> {
  const { limits } = requireModels(run);
  // A withdrawal lasts, so it can't rest on instructions that hold for one review.
  const rules = compileRules(services.rules.config);
  const materials = gatherMaterials(state, rules, limits);
  // The change's author may lack write access, and could argue through its description.
  const silent = { ...state, title: "", description: "", commitMessages: "" };
  const prepareUnit = createUnitPreparer(silent, rules, limits);
  return async (dispute) => {
    const { places } = dispute;
    const unit = prepareUnit(toDisputeUnit(places, materials, limits));
    const candidates = places.map((finding) => toPlacedCandidate(finding, state.files));
    const reply = await ask({
      name: "verifier",
      modelName: "verify",
      instructions: SHARED_INSTRUCTIONS,
      rules: unit.rules,
      shared: toSharedStart({ briefing: unit.briefing, replies: [] }, limits, false),
      message: disputeMessage(candidates, dispute.replies, listLenses(rules), limits.asideTokens),
      reply: DisputeReply,
      findGap: (value) => missingVerdicts(value, places.length),
    });
    const gap = missingVerdicts(reply, places.length);
    if (gap) throw new Error(`The verifier's reply fell short: ${gap}.`);
    const verdicts = verdictsInOrder(reply.verdicts, places.length).flatMap((one) => one ?? []);
    const masked = verdicts.map((one) => ({ ...one, reason: run.masker.mask(one.reason) }));
    return decideRuling(dispute, masked);
  };
}
