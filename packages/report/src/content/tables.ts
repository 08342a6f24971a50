import type { ReviewPlan, RunDetail, Usage } from "@revtrace/core";
import { formatCount } from "@revtrace/core/internal";
import { formatCost, formatDuration, formatTokens } from "../amounts.ts";
import { phrase } from "../text.ts";
import { timelineOf } from "../timeline.ts";

export interface Column {
  header: string;
  /** Left unless given. */
  align?: "left" | "right";
}

/** A table whose last row is its total. */
export interface TotalledTable {
  columns: Column[];
  rows: string[][];
}

const MAX_PLANNED_UNITS = 50;

export function numeric(...headers: string[]): Column[] {
  return headers.map((header) => ({ header, align: "right" }));
}

const USAGE_COLUMNS = numeric("Calls", "Tokens in", "Tokens out", "Cost");

/** Where no model was called there is nothing to count, which is not the same as unknown. */
function usageCells({ calls, inputTokens, outputTokens, costUsd }: Usage): string[] {
  if (calls === 0) return ["0", "–", "–", "–"];
  return [
    String(calls),
    formatTokens(inputTokens),
    formatTokens(outputTokens),
    formatCost(costUsd),
  ];
}

/** Stages overlap, so the sum of their times is not the run's. */
export function measureRunTime({ results }: RunDetail): number | null {
  return results.length > 0 ? timelineOf(results).durationMs : null;
}

export function stageTable(detail: RunDetail): TotalledTable {
  const { report } = detail;
  const total = { name: "Total", latencyMs: measureRunTime(detail), ...report.usage };
  return {
    columns: [{ header: "Stage" }, ...numeric("Time"), ...USAGE_COLUMNS],
    rows: [...report.stages, total].map((stage) => [
      phrase(stage.name),
      formatDuration(stage.latencyMs),
      ...usageCells(stage),
    ]),
  };
}

export function promptCacheNote({ cachedTokens }: Usage): string | null {
  return cachedTokens
    ? `${formatCount(cachedTokens, "input token")} came from the provider's prompt cache.`
    : null;
}

export function unitTable({ units, usage }: ReviewPlan): TotalledTable {
  const rows = units.slice(0, MAX_PLANNED_UNITS).map(({ paths, ...unit }, index) => {
    const others = paths.length > 1 ? ` and ${paths.length - 1} more` : "";
    return [String(index + 1), `${phrase(paths[0] ?? "")}${others}`, ...usageCells(unit)];
  });
  const unlisted = units.length - rows.length;
  if (unlisted > 0) rows.push(["…", formatCount(unlisted, "more unit"), "", "", "", ""]);
  return {
    columns: [{ header: "Unit" }, { header: "Files" }, ...USAGE_COLUMNS],
    rows: [...rows, ["Total", "", ...usageCells(usage)]],
  };
}
