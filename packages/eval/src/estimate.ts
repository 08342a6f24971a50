import { Usage } from "@revtrace/core";
import type { Setup } from "@revtrace/engine/internal";
import { formatCost } from "@revtrace/report";
import type { Block } from "@revtrace/report/internal";
import { z } from "zod";
import type { Case } from "./cases/cases.ts";
import { createQuietEngine } from "./past-change.ts";
import { measureColumns } from "./render/columns.ts";
import { describeConfiguration, formatTotalTokens } from "./render/wording.ts";
import { Configuration } from "./result.ts";
import { totalUsage } from "./scoring/score.ts";
import { toReviewOptions } from "./trial.ts";

/** An estimate's JSON form. */
export const Estimate = z.object({
  schemaVersion: z.literal(1),
  configurations: z.array(Configuration.extend({ usage: Usage, highUsage: Usage.optional() })),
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
  const highs: Usage[][] = [];
  for (const labelled of cases) {
    signal.throwIfAborted();
    const planning = configurations.map((configuration) => {
      const engine = createQuietEngine(setup, labelled.repository);
      return engine.plan(labelled.source, toReviewOptions(configuration, labelled));
    });
    const plans = await Promise.all(planning);
    changes.push({ name: labelled.name, usages: plans.map(({ usage }) => usage) });
    highs.push(plans.map(({ usage, highUsage }) => highUsage ?? usage));
  }
  return {
    schemaVersion: 1,
    configurations: configurations.map((configuration, at) => ({
      ...configuration,
      usage: totalUsage(changes.flatMap(({ usages }) => usages[at] ?? [])),
      highUsage: totalUsage(highs.flatMap((usages) => usages[at] ?? [])),
    })),
    changes,
  };
}

export function describeEstimate({ configurations, changes }: Estimate): Block[] {
  const total = { name: "Total", usages: configurations.map(({ usage }) => usage) };
  const high = {
    name: "High end",
    usages: configurations.map(({ usage, highUsage }) => highUsage ?? usage),
  };
  const names = configurations.map(({ name }) => name);
  return [
    { heading: "Evaluation: dry run" },
    { items: configurations.map(describeConfiguration) },
    {
      columns: [{ header: "Change" }, ...measureColumns(["Calls", "Tokens", "Cost"], names)],
      rows: [...changes, total, high].map(({ name, usages }) => [
        name,
        ...usages.map(({ calls }) => String(calls)),
        ...usages.map(formatTotalTokens),
        ...usages.map(({ costUsd }) => formatCost(costUsd)),
      ]),
    },
    {
      text: "No model was called. The total is for short replies that find nothing. At the high end every further look and the verifier run, and each reasons to its output limit, as far as each review's budget pays. A judge adds to both.",
    },
  ];
}
