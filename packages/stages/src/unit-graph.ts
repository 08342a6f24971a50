import { END, START, StateGraph, StateSchema } from "@langchain/langgraph";
import { appended } from "./channels.ts";
import { groundStage } from "./nodes/ground.ts";
import { lensStage } from "./nodes/lens.ts";
import { verifyStage } from "./nodes/verify.ts";
import { recorded } from "./recording/recorded.ts";
import { UnitState } from "./unit-state.ts";

const LENSES = ["security", "logic", "combined"] as const;

/** lenses → ground → verify, and round again while the verifier has feedback. */
export const unitGraph = new StateGraph(
  new StateSchema({
    ...UnitState.shape,
    replies: appended(UnitState.shape.replies),
    findings: appended(UnitState.shape.findings),
    discarded: appended(UnitState.shape.discarded),
    failures: appended(UnitState.shape.failures),
    warnings: appended(UnitState.shape.warnings),
  }),
)
  .addNode("security", recorded("security", lensStage("security")))
  .addNode("logic", recorded("logic", lensStage("logic")))
  .addNode("combined", recorded("combined", lensStage("combined")))
  .addNode("ground", recorded("ground", groundStage))
  .addNode("verify", recorded("verify", verifyStage))
  .addConditionalEdges(START, ({ unit }) => unit.lenses, [...LENSES])
  .addEdge("security", "ground")
  .addEdge("logic", "ground")
  .addEdge("combined", "ground")
  .addConditionalEdges("ground", ({ candidates }) => (candidates.length > 0 ? "verify" : END), [
    "verify",
    END,
  ])
  .addConditionalEdges("verify", ({ unit, feedback }) => (feedback === null ? END : unit.lenses), [
    ...LENSES,
    END,
  ])
  .compile();

/** The steps that one round of the graph takes. */
export const STEPS_PER_ROUND = 3;
