import { resolve } from "node:path";
import { InputError } from "@revtrace/core";
import type { EngineEvent, EngineOptions } from "@revtrace/engine";
import type { Task } from "@revtrace/engine/internal";
import { toEngineOptions } from "../engine.ts";
import type { Cli } from "../io.ts";
import { chooseOutput, type OutputOptions } from "../output.ts";
import type { RunFlags } from "../review/watch.ts";
import { warn } from "../stderr.ts";

type RunTask = (cli: Cli, engine: EngineOptions, task: Task, shown: OutputOptions) => Promise<void>;

/** The commands that ask the calling agent beside `review` and `fix`, by their task's name. */
const TASKS: Record<string, () => Promise<RunTask>> = {
  backtest: async () => (await import("../backtest/backtest.ts")).runBacktestTask,
  eval: async () => (await import("../eval/eval.ts")).runEvalTask,
};

/** Runs a task's command again where it began, without the progress that it has shown already. */
export async function continueTask(cli: Cli, task: Task, flags: RunFlags): Promise<void> {
  const run = await TASKS[task.name]?.();
  if (!run) throw new InputError(`This version of Revtrace has no ${task.name}. Upgrade it.`);
  const stateDir = flags.stateDir && resolve(cli.cwd, flags.stateDir);
  const onEvent = (event: EngineEvent): void => {
    if (event.type === "warning") warn(cli, event.message);
  };
  const engine = { ...toEngineOptions(cli, { stateDir }), cwd: task.cwd, onEvent };
  await run(cli, engine, task, chooseOutput(flags, task.presentation));
}
