import { renderJson, type TerminalOptions } from "@revtrace/report";
import type { StateFlags } from "../engine.ts";
import type { Cli } from "../io.ts";
import { outputSettings, writeOutput } from "../output.ts";

export interface HistoryFlags extends StateFlags {
  format?: "terminal" | "json";
}

/** Prints `value` as JSON, or as the text that `render` makes of it. */
export function printAnswer<T extends object>(
  cli: Cli,
  value: T,
  { format }: HistoryFlags,
  render: (value: T, screen: TerminalOptions) => string,
): Promise<void> {
  if (format === "json") return writeOutput(cli, renderJson(value));
  return writeOutput(cli, render(value, screenFor(cli)));
}

/** Nothing is cut for a pipe or a file, where it may be searched for. */
export function screenFor(cli: Cli, output?: string): TerminalOptions {
  const { color, width } = outputSettings(cli, { output });
  return { color, width: cli.stdout.isTTY && output === undefined ? width : Infinity };
}
