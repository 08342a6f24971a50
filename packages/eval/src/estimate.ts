import { type ReviewPlan, Usage } from "@revtrace/core";
import type { Setup } from "@revtrace/engine/internal";
import { formatCost } from "@revtrace/report";
import type { Block } from "@revtrace/report/internal";
import { z } from "zod";
import type { Case } from "./cases/cases.ts";
import { createQuietEngine, toReviewOptions } from "./past-change.ts";
import { measureColumns } from "./render/columns.ts";
import { describeConfiguration, formatTotalTokens } from "./render/wording.ts";
import { Configuration } from "./result.ts";
import { totalUsage } from "./scoring/score.ts";

/** For short replies that find nothing, with some reasoning and findings, and at the most. */
export const UsageRange = z.object({ usage: Usage, likelyUsage: Usage, highUsage: Usage });
export type UsageRange = z.infer<typeof UsageRange>;
type End = keyof UsageRange;

export function mapEnds(toUsage: (end: End) => Usage): UsageRange {
  return {
    usage: toUsage("usage"),
    likelyUsage: toUsage("likelyUsage"),
    highUsage: toUsage("highUsage"),
  };
}

/** An estimate's JSON form. */
export const Estimate = z.object({
  schemaVersion: z.literal(1),
  configurations: z.array(
    Configuration.extend({
      usage: Usage,
      likelyUsage: Usage.optional(),
      highUsage: Usage.optional(),
    }),
  ),
  /** With a usage for each configuration. */
  changes: z.array(z.object({ name: z.string(), usages: z.array(Usage) })),
});
export type Estimate = z.infer<typeof Estimate>;

/** Calls no model. Throws an `InputError` for a configuration that can review nothing. */
export async function estimateUsage(
  setup: Setup,
  cases: readonly Case[],
  configurations: readonly Configuration[],
  signal: AbortSignal,
): Promise<Estimate> {
  const changes: Estimate["changes"] = [];
  const planned: Pick<ReviewPlan, End>[][] = [];
  for (const labelled of cases) {
    signal.throwIfAborted();
    const planning = configurations.map((configuration) => {
      const engine = createQuietEngine(setup, labelled.repository);
      return engine.plan(labelled.source, toReviewOptions(configuration, labelled));
    });
    const plans = await Promise.all(planning);
    changes.push({ name: labelled.name, usages: plans.map(({ usage }) => usage) });
    planned.push(
      plans.map(({ usage, likelyUsage, highUsage }) => ({ usage, likelyUsage, highUsage })),
    );
  }
  const sum = (at: number, end: End): Usage =>
    totalUsage(planned.flatMap((plans) => plans[at]?.[end] ?? []));
  return {
    schemaVersion: 1,
    configurations: configurations.map((configuration, at) => ({
      ...configuration,
      ...mapEnds((end) => sum(at, end)),
    })),
    changes,
  };
}

export function describeEstimate({ configurations, changes }: Estimate): Block[] {
  const toRow = (name: string, end: End) => ({
    name,
    usages: configurations.map((configuration) => configuration[end] ?? configuration.usage),
  });
  const totals = [
    toRow("Total", "usage"),
    toRow("With findings", "likelyUsage"),
    toRow("High end", "highUsage"),
  ];
  const names = configurations.map(({ name }) => name);
  return [
    { heading: "Evaluation: dry run" },
    { items: configurations.map(describeConfiguration) },
    {
      columns: [{ header: "Change" }, ...measureColumns(["Calls", "Tokens", "Cost"], names)],
      rows: [...changes, ...totals].map(({ name, usages }) => [
        name,
        ...usages.map(({ calls }) => String(calls)),
        ...usages.map(formatTotalTokens),
        ...usages.map(({ costUsd }) => formatCost(costUsd)),
      ]),
    },
    {
      text: "No model was called. The total is for short replies that find nothing, and the next row for some reasoning and a finding in each unit. At the high end every further look and the verifier run, and each reasons to its output limit, as far as each review's budget pays. A judge adds to each.",
    },
  ];
}
