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

export function estimateNote({ usage, highUsage }: ReviewPlan): string {
  const low = "The table is for short replies that find nothing.";
  if (!highUsage) return low;
  const ends = [usage, highUsage];
  const tokens = ends.map((end) => formatTokens((end.inputTokens ?? 0) + (end.outputTokens ?? 0)));
  const range = highUsage.costUsd
    ? ends.map(({ costUsd }) => formatCost(costUsd)).join(" to ")
    : `${tokens.join(" to ")} tokens`;
  return `Expect ${range}. ${low} At the high end every further look and the verifier run, and each reasons to its output limit, as far as the budget pays.`;
}
