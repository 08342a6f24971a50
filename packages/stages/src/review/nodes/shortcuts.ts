import { adaptDecision } from "@revtrace/etrace-cache";
import { z } from "zod";
import { renderFile } from "../../change/render-diff.ts";
import { AdaptReply, LensReply, RuledLensReply } from "../../findings/replies.ts";
import { ADAPT_INSTRUCTIONS, SKELETON_INSTRUCTIONS } from "../../lenses/instructions.ts";
import { toPatternHint } from "../../reuse/hints.ts";
import type { UnitState } from "../../units/unit-state.ts";
import type { StageBody } from "../run.ts";
import { toFailure } from "../run.ts";

// Neither shortcut can fail a unit: when one does not work out, the unit gets a full review.

/** One short call that confirms a past review. */
export const skeletonStage: StageBody<UnitState> = async (state, { run, ask }) => {
  const { unit, hint, rules } = state;
  if (!hint) return {};
  try {
    const { matches, ...reply } = await ask({
      name: "skeleton",
      instructions: SKELETON_INSTRUCTIONS,
      rules,
      message: state.shortBriefing,
      reply: z.object({ matches: z.boolean(), ...(rules ? RuledLensReply : LensReply).shape }),
      hint,
    });
    return matches
      ? { replies: [{ ...reply, lens: "skeleton", round: 0, lookups: [] }] }
      : { hint: toPatternHint(hint) };
  } catch (error) {
    const { message } = toFailure(error, { stage: "skeleton", unit: unit.index, round: 0 }, run);
    return {
      hint: toPatternHint(hint),
      warnings: [`A past review could not be confirmed. ${message}`],
    };
  }
};

/** A cheap model rewrites a past review's findings for this unit. */
export const adaptStage: StageBody<UnitState> = async ({ hint, files }, { run, ask }) => {
  if (!hint) return {};
  const adapted = await adaptDecision(
    hint,
    files.shown.map(renderFile).join("\n\n"),
    async (message) =>
      JSON.stringify(
        await ask({ name: "lens", instructions: ADAPT_INSTRUCTIONS, message, reply: AdaptReply }),
      ),
  );
  run.signal?.throwIfAborted();
  return { hint: adapted };
};
