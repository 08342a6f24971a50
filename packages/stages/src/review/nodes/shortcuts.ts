import { adaptDecision } from "@revtrace/etrace-cache";
import { z } from "zod";
import { renderFile } from "../../change/render-diff.ts";
import { AdaptReply, LensReply, RuledLensReply } from "../../findings/replies.ts";
import { ADAPT_INSTRUCTIONS, SKELETON_INSTRUCTIONS } from "../../lenses/instructions.ts";
import { toPatternHint } from "../../reuse/hints.ts";
import type { UnitState } from "../../units/unit-state.ts";
import type { StageBody } from "../run.ts";

// Neither shortcut can fail a unit: when one does not work out, the unit gets a full review.

/** One short call that confirms a past review. */
export const skeletonStage: StageBody<UnitState> = async (
  { hint, rules, shortBriefing },
  { ask, fail },
) => {
  if (!hint) return {};
  try {
    const { matches, ...reply } = await ask({
      name: "skeleton",
      instructions: SKELETON_INSTRUCTIONS,
      rules,
      message: shortBriefing,
      reply: z.object({ matches: z.boolean(), ...(rules ? RuledLensReply : LensReply).shape }),
      hint,
    });
    return matches
      ? { replies: [{ ...reply, lens: "skeleton", round: 0, lookups: [] }] }
      : { hint: toPatternHint(hint) };
  } catch (error) {
    const warning = `A past review could not be confirmed. ${fail(error).message}`;
    return { hint: toPatternHint(hint), warnings: [warning] };
  }
};

/** A cheap model rewrites a past review's findings for this unit. */
export const adaptStage: StageBody<UnitState> = async ({ hint, files }, { run, ask }) => {
  if (!hint) return {};
  const diff = files.shown.map(renderFile).join("\n\n");
  const question = { name: "lens", instructions: ADAPT_INSTRUCTIONS, reply: AdaptReply } as const;
  const adapted = await adaptDecision(hint, diff, async (message) =>
    JSON.stringify(await ask({ ...question, message })),
  );
  run.signal?.throwIfAborted();
  return { hint: adapted };
};
