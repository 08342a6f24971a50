import type { RunDetail } from "@revtrace/core";
import { z } from "zod";
import { agentReport } from "./agent/report.ts";
import { codeQualityReport } from "./exchange/code-quality.ts";
import { rdjsonReport } from "./exchange/rdjson.ts";
import { sarifReport } from "./exchange/sarif.ts";
import { renderJson } from "./json.ts";
import { markdownReport } from "./markdown/report.ts";
import type { ReportOptions } from "./options.ts";

type Render = (detail: RunDetail, options: ReportOptions) => string | Promise<string>;

/** The terminal's format and the page load on demand, since their libraries are slow to start. */
const RENDERERS = {
  terminal: async (...given) => (await import("./terminal/report.ts")).terminalReport(...given),
  markdown: markdownReport,
  agent: agentReport,
  json: ({ report }) => renderJson(report),
  sarif: sarifReport,
  rdjson: rdjsonReport,
  codequality: codeQualityReport,
  html: async (detail) => (await import("./page/page.ts")).runPage(detail),
} satisfies Record<string, Render>;

export type Format = keyof typeof RENDERERS;
export const Format = z.enum(Object.keys(RENDERERS) as Format[]);

/** The whole output, with its final line feed. Only the terminal and agent formats read `options`. */
export async function renderReport(
  detail: RunDetail,
  format: Format,
  options: ReportOptions = {},
): Promise<string> {
  return RENDERERS[format](detail, options);
}
