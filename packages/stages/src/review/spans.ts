import { InputError, type ReviewState } from "@revtrace/core";
import type { Describe } from "@revtrace/tracing";
import type { UnitState } from "../units/unit-state.ts";

/** Names the spans of a review. They carry counts and causes, never code or a model's words. */
export const describeReview: Describe<ReviewState> = {
  invocation({ input, state, error, completedNodes }) {
    const stopped = error instanceof InputError ? "input_error" : "interrupted";
    const status = state.outcome?.status ?? stopped;
    return {
      name: "pr_review_pipeline",
      attributes: {
        "review.run_id": input.runId,
        "review.diff_chars": input.diffChars,
        "review.stages_completed": new Set(completedNodes).size,
        "review.status": status,
        "review.passed": state.outcome?.passed ?? false,
        "error.type": status === "success" ? undefined : status,
      },
      ...(status === "success" ? {} : { error: status }),
    };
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
