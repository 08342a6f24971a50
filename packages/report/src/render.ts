import type { RunDetail } from "@revtrace/core";
import { z } from "zod";
import { codeQualityReport } from "./exchange/code-quality.ts";
import { rdjsonReport } from "./exchange/rdjson.ts";
import { sarifReport } from "./exchange/sarif.ts";
import { renderJson } from "./json.ts";
import { markdownReport } from "./markdown/report.ts";
import type { TerminalOptions } from "./terminal/screen.ts";

type Render = (detail: RunDetail, options: TerminalOptions) => string | Promise<string>;

/** The terminal's format and the page load on demand, since their libraries are slow to start. */
const RENDERERS = {
  terminal: async (...given) => (await import("./terminal/report.ts")).terminalReport(...given),
  markdown: markdownReport,
  json: ({ report }) => renderJson(report),
  sarif: sarifReport,
  rdjson: rdjsonReport,
  codequality: codeQualityReport,
  html: async (detail) => (await import("./page/page.ts")).runPage(detail),
} satisfies Record<string, Render>;

export type Format = keyof typeof RENDERERS;
export const Format = z.enum(Object.keys(RENDERERS) as Format[]);

/** The whole output, with its final line feed. Only the terminal format reads `options`. */
export async function renderReport(
  detail: RunDetail,
  format: Format,
  options: TerminalOptions = {},
): Promise<string> {
  return RENDERERS[format](detail, options);
}
