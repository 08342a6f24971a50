import { type Finding, listPlaces, type ReviewState } from "@revtrace/core";
import { compareSeverity, formatCount } from "@revtrace/core/internal";
import { z } from "zod";
import { withSites } from "../../findings/dismissals/place.ts";
import { unmergedWarnings } from "../../findings/dismissals/unmerged.ts";
import { SummaryReply } from "../../findings/replies.ts";
import { type ComparisonAnswers, comparisonKey } from "../../findings/same-defect.ts";
import { type SettledFindings, settleFindings } from "../../findings/settle.ts";
import { markAdvice } from "../../lenses/advice.ts";
import { SUMMARY_INSTRUCTIONS } from "../../lenses/instructions.ts";
import { summaryMessage } from "../../lenses/messages.ts";
import { readResults } from "../../reuse/cache.ts";
import { collectSummaries } from "../../reuse/summaries.ts";
import { requireModels, type Services, type StageBody, type StageTools } from "../run.ts";
import { type Compared, compareFindings } from "./compare.ts";
import { groupAcrossUnits } from "./group.ts";

export const synthesiseStage: StageBody<ReviewState> = async (state, tools) => {
  const { causeGroups, warnings: ungrouped } = await groupAcrossUnits(state, tools);
  // Dismissals apply here, after the cache, so that making or undoing one reopens no review.
  const facts = { ...markAdvice(state, tools.services.rules), causeGroups };
  const { findings: all, dismissed, followUps, compared } = await settle(facts, tools);
  const findings = all.filter((finding) =>
    listPlaces(finding).some((place) => isListed(place, tools.services)),
  );
  const unlisted = all.length - findings.length;
  const { warnings = [], ...summary } = await joinSummaries(state, tools);
  const note = `Not listed: ${formatCount(unlisted, "finding")} below the minimum severity, ${tools.services.rules.config.minSeverity}.`;
  return {
    findings: await withSites(findings, state, tools.services.workspace),
    dismissed,
    unlisted,
    followUps,
    comparisons: compared.comparisons,
    causeGroups,
    discarded: state.unitResults.flatMap((unit) => unit.discarded),
    ...summary,
    warnings: [
      ...ungrouped,
      ...compared.warnings,
      ...warnings,
      ...(unlisted > 0 ? [note] : []),
      ...unmergedWarnings(state, dismissed),
    ],
  };
};

/**
 * Loops because one answer can raise new pairs to compare, as when a finding turns out not to be
 * dismissed.
 */
async function settle(
  state: ReviewState,
  tools: StageTools,
): Promise<SettledFindings & { compared: Compared }> {
  const compared: Compared = { comparisons: {}, warnings: [] };
  let answers: ComparisonAnswers = {};
  for (;;) {
    const settled = settleFindings(state, answers);
    if (settled.unanswered.length === 0 || !tools.run.models) {
      return { ...settled, compared };
    }
    const { comparisons, warnings } = await compareFindings(settled.unanswered, tools);
    Object.assign(compared.comparisons, comparisons);
    compared.warnings.push(...warnings);
    // Without an answer two findings count as two defects, so that neither hides the other.
    const unknown = settled.unanswered.map((pair) => [comparisonKey(pair), false]);
    answers = { ...answers, ...Object.fromEntries(unknown), ...comparisons };
  }
}

/** A finding that fails the review, or has no verdict, is listed even below the team's minSeverity. */
function isListed(
  { severity, verdict, advice }: Finding,
  { rules, settings: { failOn } }: Services,
): boolean {
  return (
    compareSeverity(severity, rules.config.minSeverity) <= 0 ||
    (failOn !== "never" && !advice && compareSeverity(severity, failOn) <= 0) ||
    verdict === "unverified"
  );
}

/** Without a model's summary, the overview from `parse_diff` stands. */
async function joinSummaries(
  state: ReviewState,
  { run, ask, fail }: StageTools,
): Promise<Partial<ReviewState>> {
  // A summary of the units that got through would read as one of the whole change.
  if (state.failures.some((failure) => failure.unit !== null && failure.stage !== "verify"))
    return {};
  const summaries = collectSummaries(state);
  if (summaries.length < 2) return summaries[0] ? { summary: summaries[0] } : {};
  const [remembered] = await readResults(run.cache, "summary", [summaries], z.string());
  if (remembered !== undefined) return { summary: remembered };
  // The summary alone is worth neither the only call of a run, nor a turn of the calling agent's.
  if (state.units.length === 0 || run.relay) return {};
  try {
    const { summary } = await ask({
      name: "summary",
      instructions: SUMMARY_INSTRUCTIONS,
      message: summaryMessage(summaries, requireModels(run).limits.unitTokens),
      reply: SummaryReply,
    });
    return { summary, joinedSummary: summary };
  } catch (error) {
    return { warnings: [`The units' summaries could not be joined. ${fail(error).message}`] };
  }
}
