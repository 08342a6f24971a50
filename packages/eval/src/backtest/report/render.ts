import type { SettingNames } from "@revtrace/core";
import { renderJson, type TerminalOptions } from "@revtrace/report";
import { renderOverview } from "@revtrace/report/internal";
import type { Backtest } from "../result.ts";
import { describeBacktest } from "./describe.ts";

/** `html` is one self-contained page. */
export async function renderBacktest(
  backtest: Backtest,
  format: "terminal" | "markdown" | "json" | "html",
  screen: TerminalOptions = {},
  { failOn = "failOn", since = "since", last = "last" }: SettingNames = {},
): Promise<string> {
  if (format === "json") return renderJson(backtest);
  return renderOverview(describeBacktest(backtest, { failOn, since, last }), format, screen);
}
