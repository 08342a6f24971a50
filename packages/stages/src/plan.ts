import { type ReviewPlan, type ReviewState, sumOrUnknown, type Usage } from "@revtrace/core";
import { estimateTokenCount } from "tokenx";
import { expectedUsage } from "./model/budget.ts";
import { modelNameOf, warningsOf } from "./nodes/report.ts";
import { readByOf } from "./nodes/validate.ts";
import { finalCoverage } from "./outcome/coverage.ts";
import { LENS_INSTRUCTIONS } from "./prompts/instructions.ts";
import { modelOf, type Run } from "./run.ts";
import { unitInputs } from "./units/briefings.ts";

export function planOf(state: ReviewState, run: Run): ReviewPlan {
  const units = state.units.length > 0 ? estimateUnits(state, run) : [];
  const usage = totalOf(units);
  const total = expectedUsage(usage.inputTokens ?? 0, usage.outputTokens ?? 0);
  const shortfall = units.length > 0 && modelOf(run).gateway.budget.shortfall(total, usage.costUsd);
  const warnings = [
    ...warningsOf(state, run),
    ...(shortfall ? [`This review would stop early, saying: ${shortfall}`] : []),
    ...(run.reader.kind === "missing" ? [`No model is configured. ${run.reader.advice}`] : []),
  ];
  const files = finalCoverage(state, new Map(), readByOf(run.reader));
  return { schemaVersion: 1, model: modelNameOf(run), units, files, recalls: [], usage, warnings };
}

function estimateUnits(state: ReviewState, run: Run): ReviewPlan["units"] {
  const { gateway, room } = modelOf(run);
  const inputOf = unitInputs(state, room);
  const instructionTokens = new Map(
    Object.entries(LENS_INSTRUCTIONS).map(([lens, text]) => [lens, estimateTokenCount(text)]),
  );
  return state.units.map((unit) => {
    const briefingTokens = estimateTokenCount(inputOf(unit).briefing);
    const calls = unit.lenses.map((lens): Usage => {
      const usage = expectedUsage(briefingTokens + (instructionTokens.get(lens) ?? 0));
      return { calls: 1, ...usage, costUsd: gateway.driver.price(usage) };
    });
    return { paths: unit.parts.map((part) => part.path), ...totalOf(calls) };
  });
}

function totalOf(usages: readonly Usage[]): Usage {
  return {
    calls: usages.reduce((sum, usage) => sum + usage.calls, 0),
    inputTokens: sumOrUnknown(usages.map((usage) => usage.inputTokens)),
    outputTokens: sumOrUnknown(usages.map((usage) => usage.outputTokens)),
    cachedTokens: null,
    costUsd: sumOrUnknown(usages.map((usage) => usage.costUsd)),
  };
}
