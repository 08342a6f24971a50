import { LensReply, RuledLensReply } from "../../findings/replies.ts";
import { COMBINED_LENS, type LensStage } from "../../lenses/lenses.ts";
import { furtherLookMessage } from "../../lenses/messages.ts";
import { toPatternHint } from "../../reuse/hints.ts";
import type { UnitState } from "../../units/unit-state.ts";
import { type Run, requireModels, type StageBody, toFailure } from "../run.ts";

export function lensStage({ name, stage, instructions }: LensStage): StageBody<UnitState> {
  return async (state, { run, ask }) => {
    const { unit, round, rules, hint } = state;
    try {
      const reply = await ask({
        name: "lens",
        instructions,
        rules,
        message: messageFor(state, run),
        reply: rules ? RuledLensReply : LensReply,
        hint: hint && (round === 0 && stage === COMBINED_LENS.name ? hint : toPatternHint(hint)),
        mayUseTools: true,
      });
      return { replies: [{ ...reply, lens: name, round }] };
    } catch (error) {
      return { failures: [toFailure(error, { stage, unit: unit.index, round }, run)] };
    }
  };
}

function messageFor({ briefing, furtherLook, findings, discarded }: UnitState, run: Run): string {
  if (furtherLook === null) return briefing;
  const look = { ...furtherLook, accepted: findings, rejected: discarded };
  return furtherLookMessage(briefing, look, requireModels(run).limits.asideTokens);
}
