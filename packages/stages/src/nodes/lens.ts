import { LensReply } from "../model/replies.ts";
import { LENS_INSTRUCTIONS } from "../prompts/instructions.ts";
import { retryMessage } from "../prompts/messages.ts";
import { modelOf, type Run, type StageBody } from "../run.ts";
import type { UnitState } from "../unit-state.ts";
import { failureOf } from "./failure.ts";

export function lensStage(lens: keyof typeof LENS_INSTRUCTIONS): StageBody<UnitState> {
  return async (state, { run, ask }) => {
    const { unit, round } = state;
    try {
      const reply = await ask({
        name: "lens",
        instructions: LENS_INSTRUCTIONS[lens],
        message: messageFor(state, run),
        reply: LensReply,
      });
      return { replies: [{ ...reply, lens, round }] };
    } catch (error) {
      return { failures: [failureOf(error, { stage: lens, unit: unit.index, round }, run)] };
    }
  };
}

function messageFor({ briefing, feedback, findings, discarded }: UnitState, run: Run): string {
  if (feedback === null) return briefing;
  const retry = { feedback, accepted: findings, rejected: discarded };
  return retryMessage(briefing, retry, modelOf(run).room.asideTokens);
}
