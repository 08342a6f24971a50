import { join } from "node:path";
import type { EngineOptions, SettingOptions } from "@revtrace/engine";
import type { Task } from "@revtrace/engine/internal";
import { type EvalOptions, estimate, evaluate, renderEvaluation } from "@revtrace/eval";
import { toEngineOptions } from "../engine.ts";
import { EXIT } from "../exit-code.ts";
import { FLAG_NAMES } from "../flag-names.ts";
import type { Cli } from "../io.ts";
import { type OutputOptions, outputSettings, writeOutput } from "../output.ts";
import { createTask, runInterruptibly } from "../task.ts";

export type EvalFlags = SettingOptions &
  Omit<EvalOptions, "settings"> &
  OutputOptions & { dryRun?: boolean; stateDir?: string };

/** `second` holds the flags after `vs`. An interrupted evaluation still prints what it has. */
export function runEval(cli: Cli, first: EvalFlags, second?: EvalFlags): Promise<void> {
  const { stateDir } = { ...first, ...second };
  const task = createTask(cli, "eval", first, second);
  return runEvalTask(cli, toEngineOptions(cli, { stateDir }), task, task.presentation);
}

/** For a new evaluation, or for one that goes on with a reply of the calling agent's. */
export function runEvalTask(
  cli: Cli,
  engine: EngineOptions,
  task: Task,
  shown: OutputOptions,
): Promise<void> {
  const [first, second] = task.input as [EvalFlags, EvalFlags | null];
  const flags = { ...first, ...second };
  return runInterruptibly(cli, "The evaluation was interrupted.", async (signal) => {
    const result = await (flags.dryRun ? estimate : evaluate)(engine, {
      ...flags,
      settings: first,
      versus: second ?? undefined,
      task,
      only: [...(first.only ?? []), ...(second?.only ?? [])],
      suiteFolder: cli.bundleFolder && join(cli.bundleFolder, "eval-suite"),
      signal,
    });
    const { format, ...screen } = outputSettings(cli, shown);
    const chosen = format === "json" || format === "terminal" ? format : "markdown";
    await writeOutput(cli, renderEvaluation(result, chosen, screen, FLAG_NAMES), shown.output);
    if ("status" in result && result.status !== "complete") cli.exitCode = EXIT.incomplete;
  });
}
