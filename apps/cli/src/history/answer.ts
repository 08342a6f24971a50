import { renderJson, type TerminalOptions } from "@revtrace/report";
import { outputSettings, writeOutput } from "../output.ts";
import type { StateOptions } from "@revtrace/engine/internal";

export interface HistoryOptions extends StateOptions {
  format?: "terminal" | "json";
}

/** Prints `value` as JSON, or as the text that `render` makes of it. */
export function printAnswer<T extends object>(
  value: T,
  { format }: HistoryOptions,
  render: (value: T, screen: TerminalOptions) => string,
): Promise<void> {
  if (format === "json") return writeOutput(renderJson(value));
  const { color, width } = outputSettings({});
  // Nothing is cut for a pipe, where it may be searched for.
  return writeOutput(render(value, { color, width: process.stdout.isTTY ? width : Infinity }));
}
