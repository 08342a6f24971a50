import type { ReviewState } from "@revtrace/core";
import type { Unit } from "@revtrace/core/internal";
import { formatCount } from "@revtrace/core/internal";
import pMap from "p-map";
import type { ModelPool } from "../../runtime/calling/model-pool.ts";
import { prepareHalf } from "../../units/halve.ts";
import { createUnitPreparer, type UnitInput } from "../../units/unit-input.ts";
import type { UnitState } from "../../units/unit-state.ts";
import { type Config, forUnit, getResources, requireModels, toFailure } from "../run.ts";
import { computeStepLimit, type UnitGraph } from "../unit-graph.ts";
import { createSplitter, type UnitOutcome } from "./split-units.ts";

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

  const review = async (unit: Unit, prepare: (unit: Unit) => UnitInput): Promise<UnitOutcome> => {
    try {
      const options = { ...forUnit(unit.index, config), recursionLimit };
      return toOutcome(await unitGraph.invoke(prepare(unit), options));
    } catch (error) {
      const failure = toFailure(error, { stage: "review", unit: unit.index, round: 0 }, run);
      return { unit, failures: [failure], warnings: [] };
    }
  };
  // One unit more than there are slots keeps a call waiting while another unit is between calls.
  const pool = { concurrency: models.concurrency + 1 };
  const splitFailed = createSplitter(state.units.length, (halves) =>
    pMap(halves, (half) => review(half.unit, () => prepareHalf(half, prepareUnit)), pool),
  );
  const reviewAll = async (units: Unit[]): Promise<UnitOutcome[]> =>
    splitFailed(await pMap(units, (unit) => review(unit, prepareUnit), pool));

  // Code is reviewed first and in full, so that bulky files and prose can't spend its budget.
  const outcomes = await reviewAll(state.units.filter((unit) => !unit.deferred));
  const ranOut = outcomes.flatMap(({ failures }) => failures).find((it) => it.cause === "budget");
  for (const units of groupDeferredUnits(state.units)) {
    const refusal = ranOut?.message ?? findShortfall(units, models);
    const ended = refusal ? units.map((unit) => refuse(unit, refusal)) : await reviewAll(units);
    for (const outcome of ended) outcomes.push(outcome);
  }
  return {
    units: outcomes.map(({ unit }) => unit),
    unitResults: outcomes.flatMap(({ result }) => result ?? []),
    failures: outcomes.flatMap(({ failures }) => failures),
    warnings: outcomes.flatMap(({ warnings }) => warnings),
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
function findShortfall(units: readonly Unit[], models: ModelPool): string | undefined {
  if (units[0]?.deferred?.phase !== "bulk") return undefined;
  const tokens = units.reduce(
    (sum, { deferred, lenses }) => sum + (deferred?.tokens ?? 0) * lenses.length,
    0,
  );
  const shortfall = models.findShortfall(tokens);
  return (
    shortfall &&
    `It needs about ${formatCount(tokens, "token")}, so it was not started. ${shortfall}`
  );
}

function refuse(unit: Unit, message: string): UnitOutcome {
  const key = { stage: "review", unit: unit.index, round: 0 };
  return { unit, failures: [{ ...key, cause: "budget", message }], warnings: [] };
}

function toOutcome(state: UnitState): UnitOutcome {
  const { unit, hint, replies, findings, discarded, precedents, failures, warnings } = state;
  const summary = replies[0]?.summary ?? "";
  const result = { index: unit.index, tier: hint?.tier ?? "miss", summary, findings, discarded };
  return { unit, result: { ...result, precedents }, failures, warnings };
}
