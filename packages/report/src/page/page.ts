import type { RunDetail } from "@revtrace/core";
import { terminalReport } from "../terminal/report.ts";
import { html } from "./html.ts";

export function runPage(detail: RunDetail): string {
  return html`<!doctype html><meta charset="utf-8"><pre>${terminalReport(detail, {})}</pre>`.markup;
}
