import { resolve } from "node:path";
import { InputError } from "@revtrace/core";
import type { EngineOptions, SettingOptions } from "@revtrace/engine";
import type { Task } from "@revtrace/engine/internal";
import {
  type BacktestOptions,
  backtest,
  formatLabels,
  planBacktest,
  renderBacktest,
  renderBacktestPlan,
} from "@revtrace/eval";
import { type StateFlags, toEngineOptions } from "../engine.ts";
import { EXIT } from "../exit-code.ts";
import { FLAG_NAMES } from "../flag-names.ts";
import type { Cli } from "../io.ts";
import { type OutputOptions, outputSettings, writeOutput } from "../output.ts";
import { warn } from "../stderr.ts";
import { createTask, runInterruptibly } from "../task.ts";
import { openProgress } from "./progress.ts";
import { saveLabels } from "./save.ts";

export type BacktestFlags = SettingOptions &
  Omit<BacktestOptions, "settings"> &
  StateFlags &
  OutputOptions & { dryRun?: boolean; labelOnly?: boolean; save?: string };

const NO_PAGE = "A dry run has no page. Leave out --dry-run, or choose another --format.";
const NOTHING_TO_SAVE =
  "A dry run labels nothing, so --save writes nothing. Use --label-only in its place.";

/** `second` holds the flags after `vs`. */
export function runBacktest(cli: Cli, first: BacktestFlags, second?: BacktestFlags): Promise<void> {
  const task = createTask(cli, "backtest", first, second);
  const engine = toEngineOptions(cli, { ...first, ...second });
  return runBacktestTask(cli, engine, task, task.presentation);
}

/** For a new backtest, or for one that goes on with a reply of the calling agent's. */
export function runBacktestTask(
  cli: Cli,
  engine: EngineOptions,
  task: Task,
  shown: OutputOptions,
): Promise<void> {
  const [first, second] = task.input as [BacktestFlags, BacktestFlags | null];
  const flags = { ...first, ...second };
  return runInterruptibly(cli, "The backtest was interrupted.", async (signal) => {
    const replay = !flags.labelOnly;
    if (!replay && (second || flags.labels)) {
      throw new InputError("--label-only reviews nothing, so it takes neither vs nor --labels.");
    }
    const { onCommit, onProgress } = task.held ? {} : await openProgress(cli);
    const place = { ...engine, repo: flags.repo };
    const options = {
      ...{ ...flags, settings: first, versus: second ?? undefined, replay },
      ...{ task, onCommit, onProgress, signal },
    };
    const clear = (): void => cli.liveArea?.clear();
    const { format, ...screen } = outputSettings(cli, shown);
    const text = format === "json" || format === "terminal" ? format : "markdown";

    if (flags.dryRun) {
      if (format === "html") throw new InputError(NO_PAGE);
      if (flags.save) warn(cli, NOTHING_TO_SAVE);
      const plan = await planBacktest(place, options).finally(clear);
      await writeOutput(cli, renderBacktestPlan(plan, text, screen), shown.output);
      return;
    }
    const file = flags.save && resolve(task.cwd, flags.save);
    if (
      shown.output &&
      [flags.save, flags.labels].some((each) => each && resolve(task.cwd, each) === shown.output)
    ) {
      throw new InputError("The report would overwrite the labels. Give --output another file.");
    }
    const result = await backtest(place, options).finally(clear);
    const report = await renderBacktest(
      result,
      format === "html" ? format : text,
      screen,
      FLAG_NAMES,
    );
    await writeOutput(cli, report, shown.output);
    if (file) await saveLabels(cli, file, formatLabels(result));
    if (shown.output) for (const reason of result.reasons) warn(cli, reason);
    if (result.status !== "complete") cli.exitCode = EXIT.incomplete;
  });
}
