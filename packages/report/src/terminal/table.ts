import cliTruncate from "cli-truncate";
import stringWidth from "string-width";
import textTable from "text-table";
import type { Column, TotalledTable } from "../content/tables.ts";
import { phrase, printed } from "../text.ts";
import { createScreen, type Screen, type TerminalOptions } from "./screen.ts";

export const GAP = "  ";
const MIN_CUT_WIDTH = 16;

export function columnWidths(rows: string[][]): number[] {
  return (rows[0] ?? []).map((_, column) =>
    rows.reduce((widest, row) => Math.max(widest, stringWidth(row[column] ?? "")), 0),
  );
}

/** Cuts the widest column of text when the table is too wide. Numbers are never cut. */
function fitted(columns: Column[], rows: string[][], width: number): string[][] {
  const widths = columnWidths(rows);
  const excess = widths.reduce((sum, each) => sum + each + GAP.length, -GAP.length) - width;
  const textWidths = widths.map((each, index) => (columns[index]?.align === "right" ? 0 : each));
  const widest = Math.max(...textWidths);
  if (excess <= 0 || widest <= MIN_CUT_WIDTH) return rows;
  const cut = textWidths.indexOf(widest);
  const room = Math.max(MIN_CUT_WIDTH, widest - excess);
  return rows.map((row) =>
    row.map((cell, index) =>
      index === cut ? cliTruncate(cell, room, { position: "middle" }) : cell,
    ),
  );
}

/** One line for the headers and one for each row. Cells must be safe already, and may have colour. */
export function tableLines(screen: Screen, columns: Column[], rows: string[][]): string[] {
  const headers = columns.map(({ header }) => screen.colors.dim(phrase(header)));
  return textTable(fitted(columns, [headers, ...rows], screen.width), {
    hsep: GAP,
    align: columns.map(({ align }) => (align === "right" ? "r" : "l")),
    stringLength: stringWidth,
  }).split("\n");
}

export function totalledLines(screen: Screen, { columns, rows }: TotalledTable): string[] {
  return tableLines(screen, columns, rows).map((line, index) =>
    index === rows.length ? screen.colors.bold(line) : line,
  );
}

/** Aligned columns for a terminal. Cells may be untrusted. */
export function renderTable(
  columns: Column[],
  rows: string[][],
  options: TerminalOptions = {},
): string {
  const cells = rows.map((row) => row.map(phrase));
  return printed([tableLines(createScreen(options), columns, cells)]);
}
