import { type FileRecall, InputError, type ReviewPlan } from "@revtrace/core";
import { phrase, setting } from "@revtrace/core/internal";
import type { Setup } from "../setup.ts";
import { openChange } from "./open-change.ts";
import type { ChangeSource, EngineReviewOptions } from "./options.ts";
import { prepareReview } from "./prepare.ts";

export interface CacheExplanation {
  model: ReviewPlan["model"];
  /** The tier is null for a file that no model would read. */
  files: (Omit<FileRecall, "tier"> & { tier: FileRecall["tier"] | null })[];
}

export async function explain(
  setup: Setup,
  source: ChangeSource,
  options: EngineReviewOptions = {},
): Promise<CacheExplanation> {
  using change = await openChange(setup, source, options);
  await using prepared = await prepareReview(setup, change, options, { createCache: false });
  const { resolved, reviewer, input } = prepared;
  if (typeof resolved.model === "string") {
    throw new InputError("The cache's entries belong to a model, and none is chosen.", {
      remedy: phrase`Pass the review's ${setting.provider}, ${setting.model} and ${setting.baseUrl}; no key is needed.`,
    });
  }
  const plan = await reviewer.plan(input);
  for (const warning of plan.warnings) setup.warn(warning);
  const whyUnused =
    resolved.settings.etrace === "off" ? "The cache is off." : "The mock provider is never cached.";
  return { model: plan.model, files: explainFiles(plan, whyUnused) };
}

function explainFiles(
  { files, recalls }: ReviewPlan,
  whyUnused: string,
): CacheExplanation["files"] {
  const byPath = new Map(recalls.map((recall) => [recall.path, recall]));
  return files.map(({ path, coverage, reason }) => {
    const recall = byPath.get(path);
    if (recall) return recall;
    return coverage === "reviewed"
      ? { path, tier: "miss", similarity: null, why: whyUnused }
      : { path, tier: null, similarity: null, why: reason ?? "No model reads it." };
  });
}
