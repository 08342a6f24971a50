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
  switch (format) {
    case "terminal":
      return terminalPlan(plan, options);
    case "markdown":
      return markdownPlan(plan);
    case "json":
      return renderJson(plan);
  }
}
