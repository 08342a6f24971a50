import type { ReviewPlan } from "@revtrace/core";
import { formatCount } from "@revtrace/core/internal";
import { explainRecalls } from "../reuse/explain.ts";
import { estimateReview } from "./estimate.ts";
import { collectWarnings, nameModel } from "./nodes/report.ts";
import { assumeContextTokens, type PlanState } from "./nodes/unparsed.ts";
import { decideReadBy } from "./nodes/validate.ts";
import { finalCoverage } from "./outcome/coverage.ts";
import type { Resources } from "./run.ts";

export async function buildPlan(state: PlanState, resources: Resources): Promise<ReviewPlan> {
  const { services, run } = resources;
  const unparsed = state.unparsed?.size ?? 0;
  const assumed = new Map(
    state.files
      .filter(({ hunks }) => hunks.length > 0)
      .map((file) => [file.path, assumeContextTokens(file, state, resources)]),
  );
  const { shortfall, ...estimate } = estimateReview(state, resources, assumed);
  const recalls = run.cache ? await explainRecalls(state, run.cache) : [];
  const isRough = unparsed > 0 && state.units.length > 0;
  const warnings = [
    ...collectWarnings(state.warnings, run),
    ...(isRough ? [unparsedWarning(unparsed, assumed)] : []),
    ...(shortfall
      ? [`This review ${isRough ? "may" : "would"} stop early, saying: ${shortfall}`]
      : []),
    ...(services.missingModelAdvice !== undefined
      ? [`No model is configured. ${services.missingModelAdvice}`]
      : []),
  ];
  const files = finalCoverage(state, new Map(), decideReadBy(resources));
  return { schemaVersion: 1, model: nameModel(run), ...estimate, files, recalls, warnings };
}

function unparsedWarning(files: number, assumed: ReadonlyMap<string, number>): string {
  const tokens = [...assumed.values()].reduce((sum, each) => sum + each, 0);
  const context =
    tokens > 0
      ? ` Each is counted with the most related code that it could get, ${formatCount(tokens, "token")} in all for each lens, so the review will probably take less.`
      : "";
  return `The change is large, so this plan did not parse ${formatCount(files, "file")}: it leaves out what analyzers and hints add or save, and the review may group them into other units.${context}`;
}
