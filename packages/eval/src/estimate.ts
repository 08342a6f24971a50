import { Usage } from "@revtrace/core";
import type { Setup } from "@revtrace/engine/internal";
import { formatCost } from "@revtrace/report";
import { z } from "zod";
import type { Case } from "./cases/cases.ts";
import { createQuietEngine } from "./past-change.ts";
import { type Block, measureColumns } from "./render/blocks.ts";
import { describeConfiguration, formatTotalTokens } from "./render/wording.ts";
import { Configuration } from "./result.ts";
import { totalUsage } from "./scoring/score.ts";
import { toReviewOptions } from "./trial.ts";

/** An estimate's JSON form. */
export const Estimate = z.object({
  schemaVersion: z.literal(1),
  configurations: z.array(Configuration.extend({ usage: Usage })),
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
  for (const labelled of cases) {
    signal.throwIfAborted();
    const usages = configurations.map(async (configuration) => {
      const engine = createQuietEngine(setup, labelled.repository);
      return (await engine.plan(labelled.source, toReviewOptions(configuration, labelled))).usage;
    });
    changes.push({ name: labelled.name, usages: await Promise.all(usages) });
  }
  return {
    schemaVersion: 1,
    configurations: configurations.map((configuration, at) => ({
      ...configuration,
      usage: totalUsage(changes.flatMap(({ usages }) => usages[at] ?? [])),
    })),
    changes,
  };
}

export function describeEstimate({ configurations, changes }: Estimate): Block[] {
  const total = { name: "Total", usages: configurations.map(({ usage }) => usage) };
  const names = configurations.map(({ name }) => name);
  return [
    { heading: "Evaluation: dry run" },
    { items: configurations.map(describeConfiguration) },
    {
      columns: [{ header: "Change" }, ...measureColumns(["Calls", "Tokens", "Cost"], names)],
      rows: [...changes, total].map(({ name, usages }) => [
        name,
        ...usages.map(({ calls }) => String(calls)),
        ...usages.map(formatTotalTokens),
        ...usages.map(({ costUsd }) => formatCost(costUsd)),
      ]),
    },
    {
      text: "No model was called. This is an estimate for reviews that find nothing: the verifier, tools, long reasoning and a judge add to it.",
    },
  ];
}
