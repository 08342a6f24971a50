import type { FileCoverage, ReviewPlan } from "@revtrace/core";
import { formatCount, formatNumber } from "@revtrace/core/internal";
import { formatCost, formatTokens } from "../amounts.ts";

export const UNREAD_HEADING = "Files that no model would read";

export function unreadFiles({ files }: ReviewPlan): FileCoverage[] {
  return files.filter(({ coverage }) => coverage !== "reviewed");
}

export function planHeadline(plan: ReviewPlan): string {
  const read = plan.files.length - unreadFiles(plan).length;
  const files = `${formatNumber(read)} of ${formatCount(plan.files.length, "file")}`;
  return `Nothing was sent. A model would read ${files}, in ${formatCount(plan.units.length, "unit")}.`;
}

export function estimateNote({ usage, likelyUsage, highUsage }: ReviewPlan): string {
  if (!likelyUsage || !highUsage) return "The table is for short replies that find nothing.";
  const [low, likely, high] = [usage, likelyUsage, highUsage].map((end) =>
    highUsage.costUsd
      ? formatCost(end.costUsd)
      : `${formatTokens((end.inputTokens ?? 0) + (end.outputTokens ?? 0))} tokens`,
  );
  return `Expect ${low} to ${likely}: from short replies that find nothing, as in the table, to some reasoning and a finding in each unit. If every look runs and reasons to its output limit, it takes ${high}. It stops at the budget.`;
}
