import { join, resolve } from "node:path";
import { InputError, wordError } from "@revtrace/core";
import type { EngineOptions, SettingOptions } from "@revtrace/engine";
import type { Task } from "@revtrace/engine/internal";
import { type EvalOptions, estimate, evaluate, renderEvaluation } from "@revtrace/eval";
import { toEngineOptions } from "../engine.ts";
import { EXIT } from "../exit-code.ts";
import { FLAG_NAMES } from "../flag-names.ts";
import type { Cli } from "../io.ts";
import { type OutputOptions, outputSettings, writeOutput } from "../output.ts";
import { say } from "../stderr.ts";
import { createStopListener } from "../stop-signals.ts";

type EvalFlags = SettingOptions &
  Omit<EvalOptions, "settings"> &
  OutputOptions & { dryRun?: boolean; stateDir?: string };

/** `second` holds the flags after `vs`. An interrupted evaluation still prints what it has. */
export function runEval(cli: Cli, first: EvalFlags, second?: EvalFlags): Promise<void> {
  const { format, output, stateDir } = { ...first, ...second };
  const presentation = { format, output: output && resolve(cli.cwd, output) };
  const task = { name: "eval", cwd: resolve(cli.cwd), input: [first, second], presentation };
  return runEvalTask(cli, toEngineOptions(cli, { stateDir }), task, presentation);
}

/** For a new evaluation, or for one that goes on with a reply of the calling agent's. */
export async function runEvalTask(
  cli: Cli,
  engine: EngineOptions,
  task: Task,
  shown: OutputOptions,
): Promise<void> {
  const [first, second] = task.input as [EvalFlags, EvalFlags | null];
  using stop = createStopListener("The evaluation was interrupted.");
  stop.listen();
  const flags = { ...first, ...second };
  try {
    const result = await (flags.dryRun ? estimate : evaluate)(engine, {
      ...flags,
      settings: first,
      versus: second ?? undefined,
      task,
      only: [...(first.only ?? []), ...(second?.only ?? [])],
      suiteFolder: cli.bundleFolder && join(cli.bundleFolder, "eval-suite"),
      signal: stop.signal,
    });
    const { format, ...screen } = outputSettings(cli, shown);
    const chosen = format === "json" || format === "terminal" ? format : "markdown";
    await writeOutput(cli, renderEvaluation(result, chosen, screen, FLAG_NAMES), shown.output);
    if ("status" in result && result.status !== "complete") cli.exitCode = EXIT.incomplete;
  } catch (error) {
    if (stop.signal.aborted) say(cli, "Interrupted.");
    else if (error instanceof InputError) sayProblems(cli, error);
    else throw error;
    cli.exitCode = EXIT.inputError;
  }
  cli.exitCode = stop.exitCode ?? cli.exitCode;
}

/** Each on its own line, since a cure may be a command to copy. */
export function sayProblems(cli: Cli, error: InputError): void {
  for (const problem of wordError(error, FLAG_NAMES).split("\n")) say(cli, `error: ${problem}`);
}
