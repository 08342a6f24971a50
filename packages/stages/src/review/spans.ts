import { InputError, type ReviewState } from "@revtrace/core";
import type { Describe } from "@revtrace/tracing";
import type { UnitState } from "../units/unit-state.ts";

/** The root span of a review or a fix. */
export function describeRun(name: string, runId: string | undefined, status: string, more = {}) {
  const error = status === "success" ? undefined : status;
  const attributes = {
    "review.run_id": runId,
    "review.status": status,
    "error.type": error,
    ...more,
  };
  return { name, attributes, ...(error && { error }) };
}

/** Names the spans of a review. They carry counts and causes, never code or a model's words. */
export const describeReview: Describe<ReviewState> = {
  invocation({ input, state, error, completedNodes }) {
    const stopped = error instanceof InputError ? "input_error" : "interrupted";
    return describeRun("pr_review_pipeline", input.runId, state.outcome?.status ?? stopped, {
      "review.diff_chars": input.diffChars,
      "review.stages_completed": new Set(completedNodes).size,
      "review.passed": state.outcome?.passed ?? false,
    });
  },

  node({ namespace, preState, postState }, { latencyMs, inputTokens, outputTokens }) {
    const stage = namespace.at(-1);
    // The events of a unit's stages carry the unit's state.
    const { unit, round } = preState as Partial<Pick<UnitState, "unit" | "round">>;
    const failure = postState?.failures[preState.failures.length];
    return {
      name: `stage.${stage}`,
      attributes: {
        "review.stage": stage,
        "review.unit": unit?.index,
        "review.round": round,
        "stage.latency_ms": latencyMs,
        "llm.input_tokens": inputTokens,
        "llm.output_tokens": outputTokens,
        "diff.length_chars": stage === "parse_diff" ? preState.diffChars : undefined,
        "error.type": failure?.cause,
      },
      ...(failure ? { error: failure.message } : {}),
    };
  },
};
