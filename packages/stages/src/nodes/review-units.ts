import type { LangGraphRunnableConfig } from "@langchain/langgraph";
import type { ReviewState, Unit } from "@revtrace/core";
import pMap from "p-map";
import { retryLimitOf } from "../options.ts";
import { runOf } from "../recording/recorded.ts";
import { stepLimitOf, type UnitGraph } from "../unit-graph.ts";
import type { UnitState } from "../unit-state.ts";
import { unitInputs } from "../units/unit-input.ts";
import { failureOf } from "./failure.ts";

type Update = Pick<ReviewState, "unitResults" | "failures" | "warnings">;

const STATE_THE_INTENT = ["logic", "combined", "skeleton"];

/**
 * A pool that runs each unit through its own graph. LangGraph's `Send` is several times slower on
 * thousands of units, and its `maxConcurrency` can drop work.
 */
export async function reviewUnits(
  unitGraph: UnitGraph,
  state: ReviewState,
  config: LangGraphRunnableConfig,
): Promise<Partial<ReviewState>> {
  if (state.units.length === 0) return {};
  const run = runOf(config);
  const inputOf = unitInputs(state, run);
  const recursionLimit = stepLimitOf(retryLimitOf(run.settings));

  const review = async (unit: Unit): Promise<Update> => {
    const metadata = { ...config.metadata, fanOutIndex: unit.index };
    try {
      return updateOf(
        await unitGraph.invoke(inputOf(unit), { ...config, metadata, recursionLimit }),
      );
    } catch (error) {
      const failure = failureOf(error, { stage: "review", unit: unit.index, round: 0 }, run);
      return { unitResults: [], failures: [failure], warnings: [] };
    }
  };
  // One unit more than there are slots keeps a call waiting while another unit is between calls.
  const updates = await pMap(state.units, review, { concurrency: run.settings.concurrency + 1 });
  return {
    unitResults: updates.flatMap((update) => update.unitResults),
    failures: updates.flatMap((update) => update.failures),
    warnings: updates.flatMap((update) => update.warnings),
  };
}

function updateOf(state: UnitState): Update {
  const { unit, hint, replies, findings, discarded, failures, warnings } = state;
  const summary = replies.find(({ lens }) => STATE_THE_INTENT.includes(lens))?.summary ?? "";
  const result = { index: unit.index, tier: hint?.tier ?? "miss", summary, findings, discarded };
  return { unitResults: [{ ...result, precedents: state.precedents }], failures, warnings };
}
