import type { Finding } from "@revtrace/core";
import { findingLines } from "./agent/finding.ts";
import { renderJson } from "./json.ts";
import { findingBlocks } from "./markdown/report.ts";
import { document } from "./markdown/syntax.ts";
import type { TerminalOptions } from "./terminal/screen.ts";
import { printed } from "./text.ts";

/** One finding in full, without its report. */
export async function renderFinding(
  finding: Finding,
  format: "terminal" | "markdown" | "agent" | "json",
  options: TerminalOptions = {},
): Promise<string> {
  if (format === "json") return renderJson(finding);
  if (format === "agent") return printed([findingLines(finding)]);
  if (format === "markdown") return document(findingBlocks(finding));
  return (await import("./terminal/finding.ts")).terminalFinding(finding, options);
}
