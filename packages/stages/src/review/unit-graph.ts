import { END, START, StateGraph, StateSchema } from "@langchain/langgraph";
import { isGeneral, listLenses } from "../lenses/lenses.ts";
import { computeRetryLimit, type ReviewSettings } from "../shared/options.ts";
import type { Rules } from "../shared/rules.ts";
import { UnitState } from "../units/unit-state.ts";
import { groundStage } from "./nodes/ground.ts";
import { lensStage } from "./nodes/lens.ts";
import { chooseFollowingLenses, chooseGeneralLens, MOST_FURTHER_LOOKS } from "./nodes/looks.ts";
import { adaptStage, skeletonStage } from "./nodes/shortcuts.ts";
import { verifyStage } from "./nodes/verify.ts";
import { appended, recorded } from "./recorded.ts";
import { isWaiting } from "./waiting.ts";

const unitState = new StateSchema({
  ...UnitState.shape,
  replies: appended(UnitState.shape.replies),
  findings: appended(UnitState.shape.findings),
  discarded: appended(UnitState.shape.discarded),
  failures: appended(UnitState.shape.failures),
  warnings: appended(UnitState.shape.warnings),
});

export type UnitGraph = ReturnType<typeof createUnitGraph>;

/**
 * The cache's shortcut if it has one, then a general lens, the lenses that follow it, `ground` and
 * `verify`. Either of the last two may start another round of the general lens.
 */
export function createUnitGraph(rules: Rules) {
  const lenses = listLenses(rules);
  const graph = new StateGraph(unitState)
    .addNode("skeleton", recorded("skeleton", skeletonStage))
    .addNode("adapt", recorded("adapt", adaptStage))
    .addNode("ground", recorded("ground", groundStage))
    .addNode("verify", recorded("verify", verifyStage))
    .addNode(
      Object.fromEntries(
        lenses.map((lens) => [
          lens.stage,
          recorded(lens.stage, lensStage(lens), {
            modelName: lens.name,
            asksBeside: (other) => isGeneral(other) && !isGeneral(lens.stage),
          }),
        ]),
      ),
    );
  for (const { stage } of lenses) {
    if (isGeneral(stage)) graph.addConditionalEdges(stage, afterGeneralLens);
    else graph.addEdge(stage, "ground");
  }
  return graph
    .addConditionalEdges(START, firstStep)
    .addConditionalEdges("skeleton", (state) =>
      state.replies.length > 0 ? "ground" : chooseGeneralLens(state),
    )
    .addConditionalEdges("adapt", chooseGeneralLens)
    .addConditionalEdges("ground", nextStep)
    .addConditionalEdges("verify", nextStep)
    .compile();
}

function firstStep(state: UnitState): string {
  const tier = state.hint?.tier;
  return tier === "skeleton" || tier === "adapt" ? tier : chooseGeneralLens(state);
}

function afterGeneralLens(state: UnitState): string | string[] {
  const following = chooseFollowingLenses(state);
  return following.length > 0 ? following : "ground";
}

function nextStep(state: UnitState): string {
  if (isWaiting(state)) return END;
  if (state.looksAgain) return chooseGeneralLens(state);
  return state.candidates.length > 0 ? "verify" : END;
}

/** Three steps a round, for the first, each further look, each retry, and one to spare. */
export function computeStepLimit(settings: ReviewSettings): number {
  return 3 * (MOST_FURTHER_LOOKS[settings.effort] + computeRetryLimit(settings) + 2);
}
