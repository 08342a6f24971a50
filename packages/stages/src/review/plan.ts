import type { ReviewPlan, ReviewState, Usage } from "@revtrace/core";
import { cacheCalls, formatCount, sumSpent } from "@revtrace/core/internal";
import { renderHint } from "@revtrace/etrace-cache";
import { SHARED_INSTRUCTIONS, SKELETON_INSTRUCTIONS } from "../lenses/instructions.ts";
import { listLenses } from "../lenses/lenses.ts";
import { explainRecalls } from "../reuse/explain.ts";
import { expectedUsage } from "../runtime/budget.ts";
import type { ModelPool } from "../runtime/model-pool.ts";
import { countTokens } from "../shared/tokens.ts";
import { createUnitPreparer } from "../units/unit-input.ts";
import { collectWarnings, nameModel } from "./nodes/report.ts";
import { assumeContextTokens, type PlanState } from "./nodes/unparsed.ts";
import { decideReadBy } from "./nodes/validate.ts";
import { finalCoverage } from "./outcome/coverage.ts";
import { type Resources, requireModels, type Services } from "./run.ts";

/** About what the tools' definitions and their instructions add to a prompt. */
const TOOL_TOKENS = 370;

export async function buildPlan(state: PlanState, resources: Resources): Promise<ReviewPlan> {
  const { services, run } = resources;
  const unparsed = state.unparsed?.size ?? 0;
  const assumed = new Map(
    state.files
      .filter(({ hunks }) => hunks.length > 0)
      .map((file) => [file.path, assumeContextTokens(file, state, resources)]),
  );
  const units =
    state.units.length > 0 ? estimateUnits(state, services, requireModels(run), assumed) : [];
  const usage = sumUsages(units);
  const tokens = (usage.inputTokens ?? 0) + (usage.outputTokens ?? 0);
  const shortfall =
    units.length > 0 && requireModels(run).budget.shortfall({ tokens, costUsd: usage.costUsd });
  const recalls = run.cache ? await explainRecalls(state, run.cache) : [];
  const isRough = unparsed > 0 && units.length > 0;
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
  return { schemaVersion: 1, model: nameModel(run), units, files, recalls, usage, warnings };
}

function unparsedWarning(files: number, assumed: ReadonlyMap<string, number>): string {
  const tokens = [...assumed.values()].reduce((sum, each) => sum + each, 0);
  const context =
    tokens > 0
      ? ` Each is counted with the most related code that it could get, ${formatCount(tokens, "token")} in all for each lens, so the review will probably take less.`
      : "";
  return `The change is large, so this plan did not parse ${formatCount(files, "file")}: it leaves out what analyzers and hints add or save, and the review may group them into other units.${context}`;
}

/** `assumed` holds, by path, the tokens of related code that was not looked for. */
function estimateUnits(
  state: ReviewState,
  services: Services,
  models: ModelPool,
  assumed: ReadonlyMap<string, number>,
): ReviewPlan["units"] {
  const prepareUnit = createUnitPreparer(state, services.rules, models.limits);
  const lenses = new Map(listLenses(services.rules).map((lens) => [lens.stage, lens]));
  const countInstructions = cacheCalls((task: string) => countTokens(SHARED_INSTRUCTIONS + task));
  const callTo = (stage: string, inputTokens: number): Usage => {
    const usage = expectedUsage(inputTokens);
    return { calls: 1, ...usage, costUsd: models.gatewayFor(stage).driver.price(usage) };
  };
  return state.units.map((unit) => {
    const { briefing, shortBriefing, rules, hint } = prepareUnit(unit);
    const paths = unit.parts.map((part) => part.path);
    if (hint?.tier === "skeleton") {
      const prompt = [SKELETON_INSTRUCTIONS, rules, shortBriefing, renderHint(hint)].join("\n");
      return { paths, ...sumUsages([callTo("skeleton", countTokens(prompt))]) };
    }
    const shared = unit.parts.reduce(
      (sum, { path, from }) => sum + (from === 0 ? (assumed.get(path) ?? 0) : 0),
      countTokens(rules) + countTokens(briefing),
    );
    const round = unit.lenses
      .flatMap((stage) => lenses.get(stage) ?? [])
      .map(({ name, task }) => {
        const hasTools = services.workspace && models.gatewayFor(name).driver.takesTools;
        return callTo(name, countInstructions(task) + (hasTools ? TOOL_TOKENS : 0) + shared);
      });
    const again = services.settings.effort === "high" ? round.slice(0, 1) : [];
    return { paths, ...sumUsages([...round, ...again]) };
  });
}

function sumUsages(usages: readonly Usage[]): Usage {
  const calls = usages.reduce((sum, usage) => sum + usage.calls, 0);
  return { calls, ...sumSpent(usages), cachedTokens: null };
}
