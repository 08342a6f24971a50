import type { Engine, RunOptions } from "@revtrace/engine";
import { openEngine, type Started, type StateFlags } from "../engine.ts";
import type { Cli } from "../io.ts";
import type { OutputOptions } from "../output.ts";
import { say, warn, writeStderr } from "../stderr.ts";
import { createStopListener } from "../stop-signals.ts";
import { type StageLabels, startProgress, type Watched } from "./progress.ts";

/** The flags that say where a run is kept and how it is shown, not what it does. */
export interface RunFlags extends OutputOptions, StateFlags {
  trace?: "console" | "otlp";
}

/**
 * Calls the engine with progress, tracing and Ctrl-C. If the run is interrupted, this says so, sets
 * the exit code and resolves to undefined.
 */
export async function watchRun<T>(
  cli: Cli,
  flags: RunFlags,
  work: (engine: Engine, options: RunOptions<Watched>) => Promise<T>,
  describeStop: (run: Started) => string,
  labels?: StageLabels,
): Promise<T | undefined> {
  const tracing =
    flags.trace &&
    (await (
      await import("./tracing.ts")
    ).startTracing(flags.trace, cli.env, {
      write: (text) => writeStderr(cli, text),
      warn: (message) => warn(cli, message),
    }));
  const progress = await startProgress(cli, labels);
  // An agent reads stderr too, and would pay for a line about every stage.
  const isQuiet = flags.format === "agent" && !flags.verbose;
  const observers = [
    ...(isQuiet ? [] : [progress.observer]),
    ...(tracing ? [tracing.observer] : []),
  ];
  using stop = createStopListener("The run was interrupted.");
  let started: Started | undefined;
  // Until the run starts there is nothing to save, so a signal just ends the process.
  const engine = openEngine(cli, flags, (event) => {
    started = event;
    stop.listen();
  });
  try {
    return await work(engine, { observers, signal: stop.signal }).finally(() => {
      progress.stop();
      return tracing?.shutdown();
    });
  } catch (error) {
    if (!started || stop.exitCode === undefined) throw error;
    say(cli, describeStop(started));
    cli.exitCode = stop.exitCode;
    return undefined;
  }
}
