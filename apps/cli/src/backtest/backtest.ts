import { resolve } from "node:path";
import { InputError } from "@revtrace/core";
import type { EngineOptions, SettingOptions } from "@revtrace/engine";
import type { Task } from "@revtrace/engine/internal";
import { type BacktestOptions, backtest, formatLabels, renderBacktest } from "@revtrace/eval";
import { type StateFlags, toEngineOptions } from "../engine.ts";
import { sayProblems } from "../eval/eval.ts";
import { EXIT } from "../exit-code.ts";
import { FLAG_NAMES } from "../flag-names.ts";
import type { Cli } from "../io.ts";
import { type OutputOptions, outputSettings, writeOutput } from "../output.ts";
import { say, warn } from "../stderr.ts";
import { createStopListener } from "../stop-signals.ts";
import { runDryRun } from "./dry-run.ts";
import { openProgress } from "./progress.ts";
import { saveLabels } from "./save.ts";

type BacktestFlags = SettingOptions &
  Omit<BacktestOptions, "settings"> &
  StateFlags &
  OutputOptions & { dryRun?: boolean; save?: string };

/** `second` holds the flags after `vs`. */
export function runBacktest(cli: Cli, first: BacktestFlags, second?: BacktestFlags): Promise<void> {
  const flags = { ...first, ...second };
  if (flags.dryRun) {
    if (flags.save) warn(cli, "A dry run labels nothing, so --save writes nothing.");
    if (second ?? flags.labels ?? flags.sample)
      warn(cli, "The estimate is for the first configuration, on all that mining finds.");
    const { repo, head, since, last, format, output } = flags;
    return runDryRun(cli, { ...first, repo, head, since, last, format, output });
  }
  const { format, output } = flags;
  const presentation = { format, output: output && resolve(cli.cwd, output) };
  const task = { name: "backtest", cwd: resolve(cli.cwd), input: [first, second], presentation };
  return runBacktestTask(cli, toEngineOptions(cli, flags), task, presentation);
}

/** For a new backtest, or for one that goes on with a reply of the calling agent's. */
export async function runBacktestTask(
  cli: Cli,
  engine: EngineOptions,
  task: Task,
  shown: OutputOptions,
): Promise<void> {
  const [first, second] = task.input as [BacktestFlags, BacktestFlags | null];
  const flags = { ...first, ...second };
  using stop = createStopListener("The backtest was interrupted.");
  stop.listen();
  try {
    const onProgress = task.held ? undefined : await openProgress(cli);
    const options = { ...flags, settings: first, versus: second ?? undefined, task, onProgress };
    const result = await backtest(
      { ...engine, repo: flags.repo },
      { ...options, signal: stop.signal },
    ).finally(() => cli.liveArea?.clear());
    const { format, ...screen } = outputSettings(cli, shown);
    const chosen =
      format === "json" || format === "terminal" || format === "html" ? format : "markdown";
    await writeOutput(cli, await renderBacktest(result, chosen, screen, FLAG_NAMES), shown.output);
    if (flags.save) await saveLabels(cli, resolve(task.cwd, flags.save), formatLabels(result));
    if (shown.output) for (const reason of result.reasons) warn(cli, reason);
    if (result.status !== "complete") cli.exitCode = EXIT.incomplete;
  } catch (error) {
    if (stop.signal.aborted) say(cli, "Interrupted.");
    else if (error instanceof InputError) sayProblems(cli, error);
    else throw error;
    cli.exitCode = EXIT.inputError;
  }
  cli.exitCode = stop.exitCode ?? cli.exitCode;
}
