import type { ReviewState } from "@revtrace/core";
import type { Unit } from "@revtrace/core/internal";
import { formatCount } from "@revtrace/core/internal";
import pMap from "p-map";
import { expectedUsage, toSpending } from "../../runtime/budget.ts";
import type { ModelPool } from "../../runtime/model-pool.ts";
import { createUnitPreparer } from "../../units/unit-input.ts";
import type { UnitState } from "../../units/unit-state.ts";
import { type Config, forUnit, getResources, requireModels, toFailure } from "../run.ts";
import { computeStepLimit, type UnitGraph } from "../unit-graph.ts";

type Update = Pick<ReviewState, "failures"> & Partial<ReviewState>;

/**
 * A pool that runs each unit through its own graph. LangGraph's `Send` is several times slower on
 * thousands of units, and its `maxConcurrency` can drop work.
 */
export async function reviewUnits(
  unitGraph: UnitGraph,
  state: ReviewState,
  config: Config,
): Promise<Partial<ReviewState>> {
  if (state.units.length === 0) return {};
  const { services, run } = getResources(config);
  const models = requireModels(run);
  const prepareUnit = createUnitPreparer(state, services.rules, models.limits);
  const recursionLimit = computeStepLimit(services.settings);

  const review = async (unit: Unit): Promise<Update> => {
    try {
      const options = { ...forUnit(unit.index, config), recursionLimit };
      return toReviewUpdate(await unitGraph.invoke(prepareUnit(unit), options));
    } catch (error) {
      return { failures: [toFailure(error, { stage: "review", unit: unit.index, round: 0 }, run)] };
    }
  };
  // One unit more than there are slots keeps a call waiting while another unit is between calls.
  const pool = { concurrency: services.settings.concurrency + 1 };

  // Code is reviewed first and in full, so that bulky files and prose can't spend its budget.
  const code = state.units.filter((unit) => !unit.deferred);
  const updates = await pMap(code, review, pool);
  const ranOut = updates.flatMap(({ failures }) => failures).find((it) => it.cause === "budget");
  for (const units of groupDeferredUnits(state.units)) {
    const refusal = ranOut?.message ?? findShortfall(units, models);
    const reviewOrRefuse = (unit: Unit): Update | Promise<Update> =>
      refusal ? refuse(unit, refusal) : review(unit);
    for (const update of await pMap(units, reviewOrRefuse, pool)) updates.push(update);
  }
  return {
    unitResults: updates.flatMap((update) => update.unitResults ?? []),
    failures: updates.flatMap((update) => update.failures),
    warnings: updates.flatMap((update) => update.warnings ?? []),
  };
}

/** Each bulky file by itself, and then all prose and data. */
function groupDeferredUnits(units: readonly Unit[]): Iterable<Unit[]> {
  return Map.groupBy(
    units.filter((unit) => unit.deferred),
    ({ deferred, parts }) => deferred?.phase === "bulk" && parts[0]?.path,
  ).values();
}

/**
 * Refuses a bulky file that the budget can't finish, since a partial review of it is neither valid
 * nor cached.
 */
function findShortfall(units: readonly Unit[], { budget, main }: ModelPool): string | undefined {
  if (units[0]?.deferred?.phase !== "bulk") return undefined;
  const tokens = units.reduce(
    (sum, { deferred, lenses }) => sum + (deferred?.tokens ?? 0) * lenses.length,
    0,
  );
  const shortfall = budget.shortfall(toSpending(expectedUsage(tokens), main));
  return (
    shortfall &&
    `It needs about ${formatCount(tokens, "token")}, so it was not started. ${shortfall}`
  );
}

function refuse({ index }: Unit, message: string): Update {
  return { failures: [{ stage: "review", unit: index, round: 0, cause: "budget", message }] };
}

function toReviewUpdate(state: UnitState): Update {
  const { unit, hint, replies, findings, discarded, failures, warnings } = state;
  const summary = replies[0]?.summary ?? "";
  const result = { index: unit.index, tier: hint?.tier ?? "miss", summary, findings, discarded };
  return { unitResults: [{ ...result, precedents: state.precedents }], failures, warnings };
}
