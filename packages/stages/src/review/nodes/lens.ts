import { type Failure, formatList, ProblemError, phrase, setting } from "@revtrace/core/internal";
import type { PastLookup } from "../../context/past-lookup.ts";
import { LensReply, RuledLensReply } from "../../findings/replies.ts";
import { withoutAdvice } from "../../lenses/advice.ts";
import { SHARED_INSTRUCTIONS } from "../../lenses/instructions.ts";
import {
  COMBINED_LENS,
  FURTHER_LOOK_TASK,
  isBuiltIn,
  isGeneral,
  type Lens,
  SECURITY_LENS,
} from "../../lenses/lenses.ts";
import { type EarlierLooks, furtherLookMessage } from "../../lenses/messages.ts";
import { toPatternHint } from "../../reuse/hints.ts";
import { toSharedStart } from "../../units/shared-start.ts";
import type { UnitState } from "../../units/unit-state.ts";
import { requireModels, type StageBody } from "../run.ts";
import { expectsAnotherCall, needsSecurityLook } from "./looks.ts";

export function lensStage({ name, stage, task }: Lens): StageBody<UnitState> {
  return async (state, { services, run, ask, fail }) => {
    if (stage === SECURITY_LENS && !needsSecurityLook(state)) return {};
    const { round, rules, hint } = state;
    const { limits, gatewayFor } = requireModels(run);
    const verifierHasTools = gatewayFor("verify").driver.takesTools;
    const isFirst = isGeneral(stage) && round === 0;
    const lookups: PastLookup[] = [];
    const failures: Failure[] = [];
    const assignment = isGeneral(stage) && !isFirst ? FURTHER_LOOK_TASK : task;
    // The calling agent gets the planned lenses at once, so none may depend on another's claims.
    const isAskedAtOnce = run.relay && round === 0 && state.unit.lenses.includes(stage);
    const known = listReported(isAskedAtOnce ? { ...state, replies: [] } : state);
    const reported = withoutAdvice(known, services.rules);
    try {
      const reply = await ask({
        name: "lens",
        instructions: SHARED_INSTRUCTIONS,
        rules,
        shared: toSharedStart(state, limits, expectsAnotherCall(state, services.settings)),
        message: isFirst
          ? assignment
          : furtherLookMessage(assignment, { ...state, reported }, limits.asideTokens),
        reply: rules ? RuledLensReply : LensReply,
        hint: hint && (isFirst && stage === COMBINED_LENS ? hint : toPatternHint(hint)),
        sparesTools: verifierHasTools && isBuiltIn(stage) && services.settings.effort !== "high",
        onLookup: (lookup) => lookups.push(lookup),
        onUnread: (problem) =>
          failures.push({ ...fail(toUnreadError(state, problem)), cause: "unreadable" }),
      });
      return {
        replies: [{ ...reply, lens: name, round, lookups }],
        ...(failures.length > 0 && { failures }),
      };
    } catch (error) {
      return { failures: [fail(error)] };
    }
  };
}

function toUnreadError({ unit }: UnitState, problem: string): ProblemError {
  const paths = formatList(unit.parts.map(({ path }) => path));
  return new ProblemError(
    `A finding about ${paths} could not be read, even after a second try: ${problem}.`,
    { remedy: phrase`Run again, or choose a stronger ${setting.model}.` },
  );
}

function listReported(state: UnitState): (EarlierLooks["reported"][number] & { source: string })[] {
  const ofThisRound = state.replies.filter(({ round }) => round === state.round);
  return [
    ...state.findings,
    ...state.candidates.map(({ claim, source }) => ({ ...claim, source })),
    ...ofThisRound.flatMap(({ findings, lens }) =>
      findings.map((claim) => ({ ...claim, source: lens })),
    ),
  ];
}
