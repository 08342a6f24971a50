import type { FileCoverage, ReviewPlan } from "@revtrace/core";
import { formatCount, formatNumber } from "@revtrace/core/internal";

export const ESTIMATE_NOTE =
  "These are estimates for a review that finds nothing. A unit with candidates adds the verifier, and one with several adds further looks.";

export const UNREAD_HEADING = "Files that no model would read";

export function unreadFiles({ files }: ReviewPlan): FileCoverage[] {
  return files.filter(({ coverage }) => coverage !== "reviewed");
}

export function planHeadline(plan: ReviewPlan): string {
  const read = plan.files.length - unreadFiles(plan).length;
  const files = `${formatNumber(read)} of ${formatCount(plan.files.length, "file")}`;
  return `Nothing was sent. A model would read ${files}, in ${formatCount(plan.units.length, "unit")}.`;
}
