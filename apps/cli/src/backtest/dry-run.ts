import { InputError } from "@revtrace/core";
import { formatNumber } from "@revtrace/core/internal";
import type { SettingOptions } from "@revtrace/engine";
import { type HistoryWindow, planBacktest, renderBacktestPlan } from "@revtrace/eval";
import { type StateFlags, toEngineOptions } from "../engine.ts";
import type { Cli } from "../io.ts";
import { type OutputOptions, outputSettings, writeOutput } from "../output.ts";
import { openLiveArea } from "../stderr.ts";

type DryRunFlags = HistoryWindow & SettingOptions & StateFlags & OutputOptions;

const COMMITS_BETWEEN_UPDATES = 100;

export async function runDryRun(cli: Cli, flags: DryRunFlags): Promise<void> {
  if (flags.format === "html") {
    throw new InputError("A dry run has no page. Leave out --dry-run, or choose another --format.");
  }
  const liveArea = await openLiveArea(cli);
  const plan = await planBacktest(toEngineOptions(cli, flags), {
    ...flags,
    settings: flags,
    onCommit(number, total) {
      if (number % COMMITS_BETWEEN_UPDATES !== 0) return;
      liveArea?.(`Reading commit ${formatNumber(number)} of ${formatNumber(total)}`);
    },
  });
  liveArea?.clear();
  const { format, ...screen } = outputSettings(cli, flags);
  const chosen = format === "json" || format === "terminal" ? format : "markdown";
  await writeOutput(cli, renderBacktestPlan(plan, chosen, screen), flags.output);
}
