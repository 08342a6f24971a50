import { LensReply, RuledLensReply } from "../../findings/replies.ts";
import { type Lens, steppedDown } from "../../lenses/lenses.ts";
import { furtherLookMessage } from "../../lenses/messages.ts";
import type { UnitState } from "../../units/unit-state.ts";
import { panelOf, type Run, type StageBody } from "../run.ts";
import { failureOf } from "./failure.ts";

export function lensStage({ name, stage, instructions }: Lens): StageBody<UnitState> {
  return async (state, { run, ask }) => {
    const { unit, round, rules, hint } = state;
    try {
      const reply = await ask({
        name: "lens",
        instructions,
        rules,
        message: messageFor(state, run),
        reply: rules ? RuledLensReply : LensReply,
        hint: hint && (round === 0 && stage === "combined" ? hint : steppedDown(hint)),
        mayUseTools: true,
      });
      return { replies: [{ ...reply, lens: name, round }] };
    } catch (error) {
      return { failures: [failureOf(error, { stage, unit: unit.index, round }, run)] };
    }
  };
}

function messageFor({ briefing, furtherLook, findings, discarded }: UnitState, run: Run): string {
  if (furtherLook === null) return briefing;
  const look = { ...furtherLook, accepted: findings, rejected: discarded };
  return furtherLookMessage(briefing, look, panelOf(run).room.asideTokens);
}
