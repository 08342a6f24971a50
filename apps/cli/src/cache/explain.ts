import { type FileRecall, InputError, type ReviewPlan } from "@revtrace/core";
import { plainText } from "@revtrace/report";
import { type HistoryOptions, printAnswer } from "../history/answer.ts";
import { withOpenFindings } from "@revtrace/engine/internal";
import { prepareReview } from "@revtrace/engine/internal";
import { readChange, repositoryFor } from "@revtrace/engine/internal";
import type { ChangeFlags, SettingOptions } from "@revtrace/engine/internal";
import { warn } from "../stderr.ts";
import { openCache } from "@revtrace/engine/internal";

/** The tier is null for a file that no model would read. */
type Explanation = Omit<FileRecall, "tier"> & { tier: FileRecall["tier"] | null };

const TIER_WIDTH = 10;

export async function explain(flags: ChangeFlags & SettingOptions & HistoryOptions): Promise<void> {
  const repository = await repositoryFor(flags);
  const { change } = await withOpenFindings(await readChange(flags, repository), repository, flags);
  await using cache = await openCache(flags, repository, { create: false });
  const wiring = { env: process.env, cache };
  const { recipe, reviewer, input } = await prepareReview(flags, change, wiring);
  if (typeof recipe.model === "string") {
    throw new InputError(
      "The cache's entries belong to a model, and none is chosen. Pass the review's --provider, --model and --base-url; no key is needed.",
    );
  }
  const plan = await reviewer.plan(input);
  for (const warning of plan.warnings) warn(warning);
  const whyUnused =
    recipe.settings.etrace === "off" ? "The cache is off." : "The mock provider is never cached.";
  const files = explainFiles(plan, whyUnused);
  await printAnswer({ schemaVersion: 1, model: plan.model, files }, flags, () =>
    files.length === 0 ? "The change is empty." : files.map(render).join("\n"),
  );
}

function explainFiles({ files, recalls }: ReviewPlan, whyUnused: string): Explanation[] {
  const byPath = new Map(recalls.map((recall) => [recall.path, recall]));
  return files.map(({ path, coverage, reason }) => {
    const recall = byPath.get(path);
    if (recall) return recall;
    return coverage === "reviewed"
      ? { path, tier: "miss", similarity: null, why: whyUnused }
      : { path, tier: null, similarity: null, why: reason ?? "No model reads it." };
  });
}

/** Not a table, which would cut the reason. */
function render({ path, tier, similarity, why }: Explanation): string {
  const nearness = similarity === null ? "" : ` (similarity ${similarity.toFixed(2)})`;
  return [
    `${(tier ?? "no model").padEnd(TIER_WIDTH)}${plainText(path)}${nearness}`,
    `${" ".repeat(TIER_WIDTH)}${plainText(why)}`,
  ].join("\n");
}
