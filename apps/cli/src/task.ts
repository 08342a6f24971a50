// What `eval` and `backtest` share. Each runs as a task, which the calling agent's reply can resume.
import { resolve } from "node:path";
import { InputError, wordError } from "@revtrace/core";
import type { Task } from "@revtrace/engine/internal";
import { EXIT } from "./exit-code.ts";
import { FLAG_NAMES } from "./flag-names.ts";
import type { Cli } from "./io.ts";
import type { OutputOptions } from "./output.ts";
import { say } from "./stderr.ts";
import { createStopListener } from "./stop-signals.ts";

/** `second` holds the flags after `vs`. */
export function createTask(
  cli: Cli,
  name: string,
  first: OutputOptions,
  second?: OutputOptions,
): Task {
  const { format, output } = { ...first, ...second };
  const presentation = { format, output: output && resolve(cli.cwd, output) };
  return { name, cwd: resolve(cli.cwd), input: [first, second], presentation };
}

/** Ctrl-C aborts the work with `reason`. That, or bad input, is reported and sets the exit code. */
export async function runInterruptibly(
  cli: Cli,
  reason: string,
  work: (signal: AbortSignal) => Promise<void>,
): Promise<void> {
  using stop = createStopListener(reason);
  stop.listen();
  try {
    await work(stop.signal);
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
