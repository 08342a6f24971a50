import type { SettingNames } from "@revtrace/core";
import { renderJson, type TerminalOptions } from "@revtrace/report";
import { renderBlocks } from "@revtrace/report/internal";
import { describeEstimate, type Estimate } from "../estimate.ts";
import type { Evaluation } from "../result.ts";
import { describeEvaluation } from "./describe.ts";

export function renderEvaluation(
  result: Evaluation | Estimate,
  format: "terminal" | "markdown" | "json",
  screen: TerminalOptions = {},
  names?: SettingNames,
): string {
  if (format === "json") return renderJson(result);
  const blocks = "status" in result ? describeEvaluation(result, names) : describeEstimate(result);
  return renderBlocks(blocks, format, screen);
}
