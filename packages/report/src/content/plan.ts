import type { FileCoverage, ReviewPlan } from "@revtrace/core";
import { count, grouped } from "../amounts.ts";

export const ESTIMATE_NOTE =
  "These are estimates for a review that finds nothing. Each unit with candidates adds a verifier call.";

export const UNREAD_HEADING = "Files that no model would read";

export function unreadFiles({ files }: ReviewPlan): FileCoverage[] {
  return files.filter(({ coverage }) => coverage !== "reviewed");
}

export function planHeadline(plan: ReviewPlan): string {
  const read = plan.files.length - unreadFiles(plan).length;
  const files = `${grouped(read)} of ${count(plan.files.length, "file")}`;
  return `Nothing was sent. A model would read ${files}, in ${count(plan.units.length, "unit")}.`;
}
