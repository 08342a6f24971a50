import type { RunDetail } from "@revtrace/core";
import { z } from "zod";
import { codeQualityReport } from "./exchange/code-quality.ts";
import { rdjsonReport } from "./exchange/rdjson.ts";
import { sarifReport } from "./exchange/sarif.ts";
import { renderJson } from "./json.ts";
import { markdownReport } from "./markdown/report.ts";
import type { TerminalOptions } from "./terminal/screen.ts";

export const Format = z.enum([
  "terminal",
  "markdown",
  "json",
  "sarif",
  "rdjson",
  "codequality",
  "html",
]);
export type Format = z.infer<typeof Format>;

/**
 * The whole output, with its final line feed. Only the terminal format reads `options`. It and the
 * page load on demand, since their libraries are slow to start.
 */
export async function renderReport(
  detail: RunDetail,
  format: Format,
  options: TerminalOptions = {},
): Promise<string> {
  switch (format) {
    case "terminal":
      return (await import("./terminal/report.ts")).terminalReport(detail, options);
    case "markdown":
      return markdownReport(detail);
    case "json":
      return renderJson(detail.report);
    case "sarif":
      return sarifReport(detail);
    case "rdjson":
      return rdjsonReport(detail);
    case "codequality":
      return codeQualityReport(detail);
    case "html":
      return (await import("./page/page.ts")).runPage(detail);
  }
}
