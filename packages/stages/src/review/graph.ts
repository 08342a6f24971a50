import { END, START, StateGraph, StateSchema } from "@langchain/langgraph";
import { type FileDiff, ReviewState } from "@revtrace/core";
import { z } from "zod";
import type { Rules } from "../shared/rules.ts";
import { analyzeStage } from "./nodes/analyze.ts";
import { answerRepliesStage } from "./nodes/answer-replies.ts";
import { contextStage } from "./nodes/context.ts";
import { parseDiffStage } from "./nodes/parse-diff.ts";
import { recallStage } from "./nodes/recall.ts";
import { rememberStage } from "./nodes/remember.ts";
import { reportStage } from "./nodes/report.ts";
import { reviewUnits } from "./nodes/review-units.ts";
import { runChecksStage } from "./nodes/run-checks.ts";
import { synthesiseStage } from "./nodes/synthesise.ts";
import { chooseUnparsedFiles } from "./nodes/unparsed.ts";
import { validateStage } from "./nodes/validate.ts";
import { appended, type RecordingOptions, recorded } from "./recorded.ts";
import { getResources } from "./run.ts";
import { createUnitGraph } from "./unit-graph.ts";

/** These stages read the repository or the cache, so a resumed run takes their stored output. */
const RESTORED: RecordingOptions = { restore: true };

const fields = {
  ...ReviewState.shape,
  analyzerFindings: appended(ReviewState.shape.analyzerFindings),
  toolsRun: appended(ReviewState.shape.toolsRun),
  failures: appended(ReviewState.shape.failures),
  warnings: appended(ReviewState.shape.warnings),
};
/** A plan restores nothing, and checking the parser's own output would copy every line. */
const planFields = {
  ...fields,
  files: z.custom<FileDiff[]>().default([]),
  unparsed: z.custom<ReadonlySet<string>>().optional(),
};

/**
 * The first stages of both graphs. `recall` is last, since reuse depends on everything that the
 * others gather.
 */
function createFirstStages(state: typeof fields | typeof planFields) {
  return new StateGraph(new StateSchema(state))
    .addNode("parse_diff", recorded("parse_diff", parseDiffStage, RESTORED))
    .addNode("analyze", recorded("analyze", analyzeStage, RESTORED))
    .addNode("context", recorded("context", contextStage, RESTORED))
    .addNode("recall", recorded("recall", recallStage, RESTORED))
    .addEdge(START, "parse_diff")
    .addEdge("context", "recall");
}

/** The stages that call no model and run nothing, and decide what a review will send. */
export function createPlanGraph(quick: boolean) {
  return createFirstStages(planFields)
    .addNode("choose_unparsed", async (state: ReviewState, config) => {
      const { cache } = getResources(config).run;
      return { unparsed: new Set(quick ? await chooseUnparsedFiles(state, cache) : []) };
    })
    .addEdge("parse_diff", "choose_unparsed")
    .addEdge("choose_unparsed", "analyze")
    .addEdge("analyze", "context")
    .addEdge("recall", END)
    .compile();
}

/** `review` runs each unit through `unit-graph.ts`, where the lenses and the verifier are. */
export function createReviewGraph(rules: Rules) {
  const unitGraph = createUnitGraph(rules);
  return createFirstStages(fields)
    .addNode("run_checks", recorded("run_checks", runChecksStage, RESTORED))
    .addNode("review", (state: ReviewState, config) => reviewUnits(unitGraph, state, config), {
      subgraphs: [unitGraph],
    })
    .addNode("answer_replies", recorded("answer_replies", answerRepliesStage))
    .addNode("synthesise", recorded("synthesise", synthesiseStage))
    .addNode("validate", recorded("validate", validateStage))
    .addNode("report", recorded("report", reportStage))
    .addNode("remember", recorded("remember", rememberStage))
    .addEdge("parse_diff", "analyze")
    .addConditionalEdges("analyze", (_, config) =>
      getResources(config).services.checks ? "run_checks" : "context",
    )
    .addEdge("run_checks", "context")
    .addEdge("recall", "review")
    .addConditionalEdges("review", ({ disputes }) =>
      disputes.length > 0 ? "answer_replies" : "synthesise",
    )
    .addEdge("answer_replies", "synthesise")
    .addEdge("synthesise", "validate")
    .addEdge("validate", "report")
    .addEdge("report", "remember")
    .addEdge("remember", END)
    .compile({ name: "pr_review_pipeline" });
}
