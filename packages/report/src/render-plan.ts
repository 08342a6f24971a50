import type { ReviewPlan } from "@revtrace/core";
import { renderJson } from "./json.ts";
import { markdownPlan } from "./markdown/report.ts";
import { terminalPlan } from "./terminal/report.ts";
import type { TerminalOptions } from "./terminal/screen.ts";

/** What a review would send and cost, for a dry run. */
export function renderPlan(
  plan: ReviewPlan,
  format: "terminal" | "markdown" | "json",
  options: TerminalOptions = {},
): string {
  if (format === "json") return renderJson(plan);
  return format === "markdown" ? markdownPlan(plan) : terminalPlan(plan, options);
}
