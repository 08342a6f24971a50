import type { ReviewPlan, RunDetail, Usage } from "@revtrace/core";
import { formatCount, formatList } from "@revtrace/core/internal";
import { formatDuration, formatSpent } from "../amounts.ts";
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
function usageCells(usage: Usage): string[] {
  return [String(usage.calls), ...(usage.calls === 0 ? ["–", "–", "–"] : formatSpent(usage))];
}

/** Stages overlap, so the sum of their times is not the run's. */
export function measureRunTime({ results }: Pick<RunDetail, "results">): number | null {
  return results.length > 0 ? timelineOf(results).durationMs : null;
}

export function stageTable(detail: Pick<RunDetail, "report" | "results">): TotalledTable {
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
    return [String(index + 1), formatList(paths.map(phrase), 1), ...usageCells(unit)];
  });
  const unlisted = units.length - rows.length;
  if (unlisted > 0) rows.push(["…", formatCount(unlisted, "more unit"), "", "", "", ""]);
  return {
    columns: [{ header: "Unit" }, { header: "Files" }, ...USAGE_COLUMNS],
    rows: [...rows, ["Total", "", ...usageCells(usage)]],
  };
}
