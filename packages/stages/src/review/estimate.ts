import type { ModelDriver, ReviewPlan, ReviewState, Usage } from "@revtrace/core";
import { cacheCalls, sumSpent } from "@revtrace/core/internal";
import { renderHint } from "@revtrace/etrace-cache";
import { SHARED_INSTRUCTIONS, SKELETON_INSTRUCTIONS } from "../lenses/instructions.ts";
import { LOGIC_LENS, listLenses, SECURITY_LENS } from "../lenses/lenses.ts";
import type { Budget } from "../runtime/budget/budget.ts";
import { expectedUsage, type Spending } from "../runtime/budget/spending.ts";
import { findMoreRoom } from "../runtime/budget/token-limits.ts";
import type { ModelPool } from "../runtime/calling/model-pool.ts";
import { countTokens } from "../shared/tokens.ts";
import { createUnitPreparer } from "../units/unit-input.ts";
import { MOST_FURTHER_LOOKS } from "./nodes/looks.ts";
import { type Resources, requireModels, type Services } from "./run.ts";

/** About what the tools' definitions and their instructions add to a prompt. */
const TOOL_TOKENS = 370;
/** An assumption, for a reply with its reasoning. */
const LIKELY_REPLY_TOKENS = { low: 1000, medium: 2500, high: 6000 };

interface Estimate extends Pick<ReviewPlan, "units" | "usage" | "likelyUsage" | "highUsage"> {
  /** Why the budget can't pay even the low end, if it can't. */
  shortfall?: string | undefined;
}

interface Call {
  /** Its key in `stageModels`. */
  model: string;
  inputTokens: number;
}

interface UnitCalls {
  paths: string[];
  certain: Call[];
  /** Those that depend on what is found. */
  possible: Call[];
}

/** `assumed` holds, by path, the tokens of related code that was not looked for. */
export function estimateReview(
  state: ReviewState,
  { services, run }: Resources,
  assumed: ReadonlyMap<string, number>,
): Estimate {
  if (state.units.length === 0) {
    const none = sumUsages([]);
    return { units: [], usage: none, likelyUsage: none, highUsage: none };
  }
  const models = requireModels(run);
  const driverOf = ({ model }: Call) => models.gatewayFor(model).driver;
  const price = (call: Call, outputTokens?: number): Usage => {
    const usage = expectedUsage(call.inputTokens, outputTokens);
    return { calls: 1, ...usage, costUsd: driverOf(call).price(usage) };
  };
  const calls = listCalls(state, services, models, assumed);
  const units = calls.map(({ paths, certain }) => ({
    paths,
    ...sumUsages(certain.map((call) => price(call))),
  }));
  const likelyReply = LIKELY_REPLY_TOKENS[services.settings.effort];
  // The verifier is the last of the possible calls, and one further look comes before it.
  const likely = calls
    .flatMap(({ certain, possible }) => [...certain, ...possible.slice(-2)])
    .map((call) => price(call, Math.min(likelyReply, driverOf(call).maxOutputTokens)));
  const longest = calls.flatMap(({ certain, possible }) => [
    ...[...certain, ...possible].map((call) => price(call, driverOf(call).maxOutputTokens)),
    // One reply of each unit is cut off, and tried again.
    ...certain.slice(0, 1).map((call) => price(call, findSecondTryTokens(driverOf(call), call))),
  ]);
  const usage = sumUsages(units);
  const shortfall = models.budget.shortfall(toTotal(usage));
  const sumPayable = (usages: Usage[]): Usage =>
    shortfall ? usage : fitToBudget(usage, sumUsages(usages), models.budget);
  return {
    units,
    usage,
    likelyUsage: sumPayable(likely),
    highUsage: sumPayable(longest),
    shortfall,
  };
}

function listCalls(
  state: ReviewState,
  { rules: team, workspace, settings: { effort } }: Services,
  models: ModelPool,
  assumed: ReadonlyMap<string, number>,
): UnitCalls[] {
  const prepareUnit = createUnitPreparer(state, team, models.limits);
  const lenses = new Map(listLenses(team).map((lens) => [lens.stage, lens]));
  const countInstructions = cacheCalls((task: string) => countTokens(SHARED_INSTRUCTIONS + task));
  return state.units.map((unit) => {
    const { briefing, shortBriefing, rules, hint } = prepareUnit(unit);
    const paths = unit.parts.map((part) => part.path);
    const shared = unit.parts.reduce(
      (sum, { path, from }) => sum + (from === 0 ? (assumed.get(path) ?? 0) : 0),
      countTokens(rules) + countTokens(briefing),
    );
    const callTo = (stage: string): Call => {
      const { name: model = stage, task = "" } = lenses.get(stage) ?? {};
      const hasTools = workspace && models.gatewayFor(model).driver.takesTools;
      return {
        model,
        inputTokens: countInstructions(task) + (hasTools ? TOOL_TOKENS : 0) + shared,
      };
    };
    const round = unit.lenses.filter((stage) => lenses.has(stage));
    const looks = [...round, ...(effort === "high" ? round.slice(0, 1) : [])].map(callTo);
    const further = round.includes(LOGIC_LENS)
      ? [
          ...(round.includes(SECURITY_LENS) ? [] : [SECURITY_LENS]),
          ...Array<string>(MOST_FURTHER_LOOKS[effort] - Number(effort === "high")).fill(LOGIC_LENS),
        ]
      : [];
    const possible = [...further, "verify"].map(callTo);
    if (hint?.tier !== "skeleton") return { paths, certain: looks, possible };
    const prompt = [SKELETON_INSTRUCTIONS, rules, shortBriefing, renderHint(hint)].join("\n");
    const certain = [{ model: "skeleton", inputTokens: countTokens(prompt) }];
    return { paths, certain, possible: [...looks, ...possible] };
  });
}

/** How long the second try at a cut-off reply may be. */
function findSecondTryTokens(driver: ModelDriver, { inputTokens }: Call): number {
  return findMoreRoom(driver, inputTokens)?.most ?? driver.maxOutputTokens;
}

/** Goes from `low` towards `high` as far as the budget pays. */
function fitToBudget(low: Usage, high: Usage, budget: Budget): Usage {
  const share = budget.findPayableShare(toTotal(low), toTotal(high));
  const between = (key: "calls" | "inputTokens" | "outputTokens" | "costUsd"): number =>
    (low[key] ?? 0) + share * ((high[key] ?? 0) - (low[key] ?? 0));
  return {
    calls: Math.ceil(between("calls")),
    inputTokens: Math.floor(between("inputTokens")),
    outputTokens: Math.floor(between("outputTokens")),
    cachedTokens: null,
    costUsd: high.costUsd === null ? null : Number(between("costUsd").toFixed(8)),
  };
}

function toTotal({ inputTokens, outputTokens, costUsd }: Usage): Spending {
  return { tokens: (inputTokens ?? 0) + (outputTokens ?? 0), costUsd };
}

function sumUsages(usages: readonly Usage[]): Usage {
  const calls = usages.reduce((sum, usage) => sum + usage.calls, 0);
  return { calls, ...sumSpent(usages), cachedTokens: null };
}
