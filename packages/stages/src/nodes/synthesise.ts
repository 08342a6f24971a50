import type { ReviewState } from "@revtrace/core";
import { mergeAndRank } from "../findings/merge.ts";
import { SummaryReply } from "../model/replies.ts";
import { SUMMARY_INSTRUCTIONS } from "../prompts/instructions.ts";
import { summaryMessage } from "../prompts/messages.ts";
import { modelOf, type StageBody, type StageTools } from "../run.ts";
import { failureOf } from "./failure.ts";

export const synthesiseStage: StageBody<ReviewState> = async (state, tools) => {
  const { unitResults, analyzerFindings } = state;
  return {
    findings: mergeAndRank([...analyzerFindings, ...unitResults.flatMap((unit) => unit.findings)]),
    discarded: unitResults.flatMap((unit) => unit.discarded),
    ...(await joinSummaries(state, tools)),
  };
};

/** Without a model's summary, the overview from `parse_diff` stands. */
async function joinSummaries(
  { unitResults, failures }: ReviewState,
  { run, ask }: StageTools,
): Promise<Partial<ReviewState>> {
  // A summary of the units that got through would read as one of the whole change.
  if (failures.some((failure) => failure.unit !== null && failure.stage !== "verify")) return {};
  const summaries = [...new Set(unitResults.map((unit) => unit.summary).filter(Boolean))];
  if (summaries.length < 2) return summaries[0] ? { summary: summaries[0] } : {};
  try {
    return await ask({
      name: "summary",
      instructions: SUMMARY_INSTRUCTIONS,
      message: summaryMessage(summaries, modelOf(run).room.unitTokens),
      reply: SummaryReply,
    });
  } catch (error) {
    const { message } = failureOf(error, { stage: "synthesise", unit: null, round: 0 }, run);
    return { warnings: [`The units' summaries could not be joined. ${message}`] };
  }
}
