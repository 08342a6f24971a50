import { join } from "node:path";
import { InputError, wordError } from "@revtrace/core";
import type { SettingOptions } from "@revtrace/engine";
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
  OutputOptions & { dryRun?: boolean };

/** `second` holds the flags after `vs`. An interrupted evaluation still prints what it has. */
export async function runEval(cli: Cli, first: EvalFlags, second?: EvalFlags): Promise<void> {
  using stop = createStopListener("The evaluation was interrupted.");
  stop.listen();
  const flags = { ...first, ...second };
  try {
    const result = await (flags.dryRun ? estimate : evaluate)(toEngineOptions(cli), {
      ...flags,
      settings: first,
      versus: second,
      only: [...(first.only ?? []), ...(second?.only ?? [])],
      suiteFolder: cli.bundleFolder && join(cli.bundleFolder, "eval-suite"),
      signal: stop.signal,
    });
    const { format, ...screen } = outputSettings(cli, flags);
    const chosen = format === "json" || format === "terminal" ? format : "markdown";
    await writeOutput(cli, renderEvaluation(result, chosen, screen, FLAG_NAMES), flags.output);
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
function sayProblems(cli: Cli, error: InputError): void {
  for (const problem of wordError(error, FLAG_NAMES).split("\n")) say(cli, `error: ${problem}`);
}
