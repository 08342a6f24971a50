import { Outcome, type Report, type ReviewState, usageOfCalls } from "@revtrace/core";
import { summariseStages } from "../recording/stage-table.ts";
import type { Run, StageBody } from "../run.ts";

const STAGE_ORDER = [
  ...["parse_diff", "recall", "analyze", "security", "logic", "combined"],
  ...["ground", "verify", "synthesise", "validate", "report"],
];

export const reportStage: StageBody<ReviewState> = (state, { run }) => ({
  finalReport: reportOf(state, run),
});

export function reportOf(state: ReviewState, run: Run): Report {
  const { results, runId, path } = run.journal;
  const rejected = state.discarded.filter(({ outcome }) => outcome === "rejected").length;
  return {
    schemaVersion: 1,
    runId,
    artifactPath: path,
    ...Outcome.parse(state.outcome),
    warnings: warningsOf(state, run),
    summary: state.summary,
    model: modelNameOf(run),
    findings: state.findings,
    discarded: { rejected, ungrounded: state.discarded.length - rejected },
    files: state.coverage,
    stages: summariseStages(results, STAGE_ORDER),
    usage: usageOfCalls(results.flatMap((result) => result.calls)),
    etrace: { reused: 0, skeleton: 0, pattern: 0, adapt: 0, miss: 0 },
    saved: { inputTokens: 0, outputTokens: 0, costUsd: 0 },
  };
}

export function modelNameOf({ reader }: Run): Report["model"] {
  if (reader.kind !== "model") return null;
  return { provider: reader.gateway.driver.provider, id: reader.gateway.driver.id };
}

export function warningsOf({ warnings }: ReviewState, { reader }: Run): string[] {
  const ofBudget = reader.kind === "model" ? reader.gateway.budget.warnings : [];
  return [...new Set([...warnings, ...ofBudget])];
}
