import type { RunDetail } from "@revtrace/core";
import { formatDuration } from "../amounts.ts";
import { numeric } from "../content/tables.ts";
import { buildWaterfall, type WaterfallRow } from "../content/waterfall.ts";
import { printed } from "../text.ts";
import { costSection } from "./cost.ts";
import { aside, createScreen, hanging, type Screen, type TerminalOptions } from "./screen.ts";
import { columnWidths, GAP, tableLines } from "./table.ts";

const MAX_WIDTH = 160;
const MIN_BAR_WIDTH = 14;
const GLYPHS = { stage: "█", model: "━", waiting: "┄", instant: "▏" };

const NUMBER_COLUMNS = numeric("Time", "In", "Out", "Cost");

function renderBar({ colors }: Screen, row: WaterfallRow, width: number, totalMs: number): string {
  const cells = (ms: number): number => Math.round((ms / (totalMs || 1)) * width);
  const start = Math.min(cells(row.startMs), width - 1);
  const length = Math.min(cells(row.startMs + row.durationMs), width) - start;
  const usual = row.slowest ? colors.yellow : row.kind === "call" ? colors.cyan : colors.blue;
  const paint = row.status === "completed" ? usual : colors.red;
  if (length <= 0 || cells(row.durationMs) === 0) return " ".repeat(start) + paint(GLYPHS.instant);
  if (row.kind === "stage") return " ".repeat(start) + paint(GLYPHS.stage.repeat(length));
  const waiting = Math.min(cells(row.waitMs), length);
  return (
    " ".repeat(start) +
    colors.dim(GLYPHS.waiting.repeat(waiting)) +
    paint(GLYPHS.model.repeat(length - waiting))
  );
}

function textCells({ colors }: Screen, row: WaterfallRow): string[] {
  const label = `${row.kind === "call" ? "  " : ""}${row.label}${row.status === "completed" ? "" : " ✗"}`;
  const usual = row.slowest ? colors.bold : row.kind === "call" ? colors.dim : String;
  const paint = row.status === "completed" ? usual : colors.red;
  return [label, formatDuration(row.durationMs), ...row.spend].map((cell) => cell && paint(cell));
}

/** A waterfall of the run's stages and their model calls, and with a report, each stage's totals. */
export function renderTimeline(
  { results, report }: Pick<RunDetail, "results"> & Partial<Pick<RunDetail, "report">>,
  options: TerminalOptions = {},
): string {
  const screen = createScreen(options, MAX_WIDTH);
  const { colors } = screen;
  const { durationMs, lead, rows, notes } = buildWaterfall(results);
  const opening = hanging(screen, "", colors.bold(lead));
  if (rows.length === 0) return printed([opening]);

  const cells = rows.map((row) => textCells(screen, row));
  const widths = columnWidths([["Span", ...NUMBER_COLUMNS.map(({ header }) => header)], ...cells]);
  const roomBeside = (columns: number): number =>
    widths.slice(0, columns).reduce((room, width) => room - width - GAP.length, screen.width);
  // A narrow screen keeps the bars and the times, and drops tokens and cost.
  const kept = roomBeside(widths.length) >= MIN_BAR_WIDTH ? widths.length : 2;
  const barWidth = Math.max(roomBeside(kept), MIN_BAR_WIDTH);

  const axis = `0${formatDuration(durationMs).padStart(barWidth - 1)}`;
  const [header = "", ...lines] = tableLines(
    screen,
    [{ header: "Span" }, { header: axis }, ...NUMBER_COLUMNS.slice(0, kept - 1)],
    rows.map((row, index) =>
      (cells[index] ?? [])
        .slice(0, kept)
        .toSpliced(1, 0, renderBar(screen, row, barWidth, durationMs)),
    ),
  );
  const body = rows.flatMap(({ problem }, index) => [
    lines[index] ?? "",
    ...(problem === null ? [] : hanging(screen, "    ", colors.red(problem))),
  ]);
  const legend = `${GLYPHS.stage} stage  ${GLYPHS.model} model  ${GLYPHS.waiting} waiting for a slot or a retry`;
  return printed([
    opening,
    [header, ...body],
    [legend, ...notes].flatMap((note) => aside(screen, note)),
    report ? costSection(screen, { results, report }) : [],
  ]);
}
