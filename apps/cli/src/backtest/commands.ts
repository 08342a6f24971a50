import { type Command, Option } from "commander";
import type { Cli } from "../io.ts";
import { addModelOptions } from "../review/commands.ts";
import { EFFORTS, setting, wholeNumber } from "../shared-options.ts";

const FORMATS = ["terminal", "markdown", "json"];

/** The action loads when it runs, so that `--help` doesn't wait for it. */
export function addBacktestCommand(program: Command, cli: Cli): void {
  const backtest = program
    .command("backtest")
    .description(
      "find the bugs that this repository shipped, and test whether a review catches them",
    )
    .optionsGroup("The history:")
    .option("--repo <dir>", "the repository (default: the current one)")
    .option("--head <rev>", "where the history ends (default: HEAD)")
    .option("--since <date>", "only changes from this date on, such as 2026-03-01")
    .option("--last <n>", "only this many commits; a merged branch counts as one", wholeNumber(1));
  addModelOptions(backtest);
  const format = new Option("--format <format>", "terminal by default, markdown when piped");
  backtest
    .addOption(
      setting("--effort <level>", "how thorough each review is (default: medium)").choices(EFFORTS),
    )
    .addOption(setting("--config <file>", "a revtrace.yaml to use for every change"))
    .optionsGroup("The run:")
    .addOption(format.choices(FORMATS))
    .option("--output <file>", "write to a file, not to stdout")
    .requiredOption("--dry-run", "list the candidates and the cost, and call no model")
    .action(async (flags) => (await import("./dry-run.ts")).runDryRun(cli, flags));
}
