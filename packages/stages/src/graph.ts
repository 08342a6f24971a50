import { END, START, StateGraph, StateSchema } from "@langchain/langgraph";
import { ReviewState } from "@revtrace/core";
import { appended } from "./channels.ts";
import { analyzeStage } from "./nodes/analyze.ts";
import { parseDiffStage } from "./nodes/parse-diff.ts";
import { recallStage } from "./nodes/recall.ts";
import { reportStage } from "./nodes/report.ts";
import { reviewUnits } from "./nodes/review-units.ts";
import { synthesiseStage } from "./nodes/synthesise.ts";
import { validateStage } from "./nodes/validate.ts";
import { type RecordingOptions, recorded } from "./recording/recorded.ts";
import { unitGraph } from "./unit-graph.ts";

/** The graph checks each update against the state's schema, a restored one included. */
const READS_OUTSIDE: RecordingOptions = { restore: true };

function preparation() {
  const state = new StateSchema({
    ...ReviewState.shape,
    analyzerFindings: appended(ReviewState.shape.analyzerFindings),
    failures: appended(ReviewState.shape.failures),
    warnings: appended(ReviewState.shape.warnings),
  });
  return new StateGraph(state)
    .addNode("parse_diff", recorded("parse_diff", parseDiffStage, READS_OUTSIDE))
    .addNode("recall", recorded("recall", recallStage, READS_OUTSIDE))
    .addNode("analyze", recorded("analyze", analyzeStage, READS_OUTSIDE))
    .addEdge(START, "parse_diff")
    .addEdge("parse_diff", "recall")
    .addEdge("recall", "analyze");
}

/** The stages that call no model and decide what a review will send. */
export const planGraph = preparation().addEdge("analyze", END).compile();

export const reviewGraph = preparation()
  .addNode("review", reviewUnits, { subgraphs: [unitGraph] })
  .addNode("synthesise", recorded("synthesise", synthesiseStage))
  .addNode("validate", recorded("validate", validateStage))
  .addNode("report", recorded("report", reportStage))
  .addEdge("analyze", "review")
  .addEdge("review", "synthesise")
  .addEdge("synthesise", "validate")
  .addEdge("validate", "report")
  .addEdge("report", END)
  .compile({ name: "pr_review_pipeline" });
