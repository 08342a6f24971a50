import type { RunDetail } from "@revtrace/core";
import { formatCount } from "@revtrace/core/internal";
import { formatCost, formatDuration } from "../amounts.ts";
import { modelName, readersNote, reuseNote } from "../content/outcome.ts";
import { measureRunTime, promptCacheNote, stageTable } from "../content/tables.ts";
import { aside, heading, type Screen } from "./screen.ts";
import { totalledLines } from "./table.ts";

/** Such as `12.4 s · $0.0132 · 2 calls to openai/gpt-5 · 4,080 tokens`. */
export function summarizeCost(detail: RunDetail): string {
  const { model, usage } = detail.report;
  const { calls, inputTokens, outputTokens, costUsd } = usage;
  const time = measureRunTime(detail);
  const spent = [
    costUsd === null ? "cost unknown" : formatCost(costUsd),
    formatCount(calls, "call") + (readersNote(detail.report) ? "" : ` to ${modelName(model)}`),
    inputTokens !== null && formatCount(inputTokens + (outputTokens ?? 0), "token"),
  ];
  return [
    time !== null && formatDuration(time),
    ...(calls > 0 ? spent : ["no model calls", formatCost(0)]),
  ]
    .filter(Boolean)
    .join(" · ");
}

export function costSection(
  screen: Screen,
  detail: Pick<RunDetail, "report" | "results">,
): string[] {
  return [
    heading(screen, "Time and cost"),
    ...aside(screen, reuseNote(detail.report)),
    ...aside(screen, promptCacheNote(detail.report.usage)),
    ...totalledLines(screen, stageTable(detail)),
  ];
}
