import { END, START, StateGraph, StateSchema } from "@langchain/langgraph";
import { combineLenses, listLenses } from "../lenses/lenses.ts";
import type { Rules } from "../shared/rules.ts";
import { UnitState } from "../units/unit-state.ts";
import { groundStage } from "./nodes/ground.ts";
import { lensStage } from "./nodes/lens.ts";
import { adaptStage, skeletonStage } from "./nodes/shortcuts.ts";
import { verifyStage } from "./nodes/verify.ts";
import { appended, recorded } from "./recorded.ts";

const unitState = new StateSchema({
  ...UnitState.shape,
  replies: appended(UnitState.shape.replies),
  findings: appended(UnitState.shape.findings),
  discarded: appended(UnitState.shape.discarded),
  failures: appended(UnitState.shape.failures),
  warnings: appended(UnitState.shape.warnings),
});

export type UnitGraph = ReturnType<typeof createUnitGraph>;

/** The cache's shortcut if it has one, then lenses → ground → verify, and round again if asked. */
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
          recorded(lens.stage, lensStage(lens), { modelName: lens.name }),
        ]),
      ),
    );
  for (const { stage } of lenses) graph.addEdge(stage, "ground");
  return graph
    .addConditionalEdges(START, firstStep)
    .addConditionalEdges("skeleton", (state) =>
      state.replies.length > 0 ? "ground" : nextLenses(state),
    )
    .addConditionalEdges("adapt", nextLenses)
    .addConditionalEdges("ground", (state) =>
      state.candidates.length > 0 ? "verify" : afterRound(state),
    )
    .addConditionalEdges("verify", afterRound)
    .compile();
}

function firstStep(state: UnitState): string | string[] {
  const tier = state.hint?.tier;
  return tier === "skeleton" || tier === "adapt" ? tier : nextLenses(state);
}

/** Adapted findings need only one call to check them, beside the team's own lenses. */
function nextLenses({ unit, hint, round }: UnitState): string[] {
  return hint?.tier === "adapt" && round === 0 ? combineLenses(unit.lenses) : unit.lenses;
}

function afterRound(state: UnitState): string | string[] {
  return state.furtherLook === null ? END : nextLenses(state);
}

/** Three steps a round, for the first, a high effort's second, each retry, and one to spare. */
export function computeStepLimit(retries: number): number {
  return 3 * (retries + 3);
}
