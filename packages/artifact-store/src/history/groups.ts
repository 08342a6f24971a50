import { Report } from "@revtrace/core";
import { z } from "zod";
import type { FinishedRecord } from "./record.ts";
import { computeSpread, Spread } from "./spread.ts";

const Measures = z.object({
  runs: z.int(),
  latencyMs: Spread.nullable(),
  inputTokens: Spread.nullable(),
  outputTokens: Spread.nullable(),
});

/** Runs whose times can be compared. */
export const RunGroup = z.object({
  model: Report.shape.model,
  /** False when there was no model, nothing for it to read, or the cache had every answer. */
  calledModel: z.boolean(),
  ...Measures.shape,
  stages: z.array(z.object({ name: z.string(), ...Measures.shape })),
});
export type RunGroup = z.infer<typeof RunGroup>;

/** Runs with the same key can be compared. */
export function toGroupKey({ outcome: { model, usage } }: FinishedRecord): string {
  return `${usage.calls > 0} ${model?.provider} ${model?.id}`;
}

/** A resumed run replays its calls, and a failed one ends at once or waits out every retry. */
export function isTypical({ outcome: { latencyMs, status } }: FinishedRecord): boolean {
  return latencyMs !== null && status !== "reviewer_failed" && status !== "input_error";
}

/** The group used last comes first. */
export function groupSimilarRuns(newestFirst: FinishedRecord[]): RunGroup[] {
  return [...Map.groupBy(newestFirst.filter(isTypical), toGroupKey).values()].map((records) => {
    const outcomes = records.map(({ outcome }) => outcome);
    const stages = Map.groupBy(
      outcomes.flatMap((outcome) => outcome.stages),
      (stage) => stage.name,
    );
    return {
      model: outcomes[0]?.model ?? null,
      calledModel: outcomes.some(({ usage }) => usage.calls > 0),
      ...summarizeSamples(outcomes.map(({ latencyMs, usage }) => ({ latencyMs, ...usage }))),
      stages: [...stages].map(([name, samples]) => ({ name, ...summarizeSamples(samples) })),
    };
  });
}

type Sample = Record<"latencyMs" | "inputTokens" | "outputTokens", number | null>;

function summarizeSamples(samples: Sample[]): z.infer<typeof Measures> {
  return {
    runs: samples.length,
    latencyMs: computeSpread(samples.map((sample) => sample.latencyMs)),
    inputTokens: computeSpread(samples.map((sample) => sample.inputTokens)),
    outputTokens: computeSpread(samples.map((sample) => sample.outputTokens)),
  };
}
