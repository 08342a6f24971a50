import type { SettingNames } from "@revtrace/core";
import { renderJson, type TerminalOptions } from "@revtrace/report";
import { describeEstimate, type Estimate } from "../estimate.ts";
import type { Evaluation } from "../result.ts";
import { renderForTerminal, renderMarkdown } from "./blocks.ts";
import { describeEvaluation } from "./describe.ts";

export function renderEvaluation(
  result: Evaluation | Estimate,
  format: "terminal" | "markdown" | "json",
  screen: TerminalOptions = {},
  names?: SettingNames,
): string {
  if (format === "json") return renderJson(result);
  const blocks = "status" in result ? describeEvaluation(result, names) : describeEstimate(result);
  return format === "terminal" ? renderForTerminal(blocks, screen) : renderMarkdown(blocks);
}
