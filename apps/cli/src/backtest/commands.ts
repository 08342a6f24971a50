import { type Command, Option } from "commander";
import { addComparingCommand } from "../comparing-command.ts";
import type { Cli } from "../io.ts";
import { addLimitOptions, addModelOptions } from "../review/commands.ts";
import { EFFORTS, setting, wholeNumber } from "../shared-options.ts";
import type { BacktestFlags } from "./backtest.ts";

const FORMATS = ["terminal", "markdown", "json", "html"];

/** Here these limit the whole backtest, and not each review. */
const BUDGETS: Record<string, string> = {
  "--max-cost": "stop at this many US dollars in all (default: 10)",
  "--max-tokens": "stop at this many tokens in all (default: 5000000 if the price is unknown)",
};

const EPILOGUE = `
Examples:
  revtrace backtest --last 500 --dry-run
  revtrace backtest --last 500 --format html --output backtest.html
  revtrace backtest --last 500 --label-only --save bugs.jsonl
  revtrace backtest --last 500 --effort low vs --effort high

Every model call is kept, so the same command goes on where it stopped and pays for none twice.
Exit codes: 0 finished, 2 bad input, 3 the budget ran out or a model failed,
4 requests wait for the calling agent.`;

/** The action loads when it runs, so that `--help` doesn't wait for it. */
export function addBacktestCommand(program: Command, cli: Cli): void {
  addComparingCommand<BacktestFlags>(program, {
    name: "backtest",
    description:
      "find the bugs that this repository shipped, and test whether a review catches them",
    addOptions: withBacktestOptions,
    run: async (first, second) => (await import("./backtest.ts")).runBacktest(cli, first, second),
  });
}

function withBacktestOptions(command: Command): Command {
  command
    .optionsGroup("The history:")
    .option("--repo <dir>", "the repository (default: the current one)")
    .option("--head <rev>", "where the history ends (default: HEAD)")
    .option("--since <date>", "only changes from this date on, such as 2026-03-01")
    .option(
      "--last <n>",
      "only bugs made and fixed in this many commits; a merged branch counts as one",
      wholeNumber(1),
    )
    .option("--sample <n>", "only this many suspected changes, drawn at random", wholeNumber(1))
    .option("--seed <n>", "decides the random draws (default: 1)", wholeNumber(0))
    .option("--save <file>", "write the confirmed bugs as a labels file")
    .option("--label-only", "confirm the bugs, as for --save, and pay for no review")
    .addOption(new Option("--labels <file>", "replay the bugs of a labels file").conflicts("save"));
  addModelOptions(command);
  command
    .addOption(
      setting("--effort <level>", "how thorough each review is (default: medium)").choices(EFFORTS),
    )
    .addOption(setting("--config <file>", "a revtrace.yaml to use for every change"));
  addLimitOptions(command);
  for (const option of command.options)
    option.description = BUDGETS[option.long ?? ""] ?? option.description;
  const format = new Option("--format <format>", "terminal by default, markdown when piped");
  return command
    .optionsGroup("The model that labels and judges, by default the first configuration's:")
    .option("--judge-provider <name>", "its provider")
    .option("--judge-model <id>", "which model; each provider has a default")
    .option("--judge-base-url <url>", "its server")
    .optionsGroup("The run:")
    .addOption(format.choices(FORMATS))
    .option("--output <file>", "write to a file, not to stdout")
    .addOption(setting("--state-dir <dir>", "where the model calls are kept"))
    .option("--dry-run", "list the candidates and the cost, and call no model")
    .addHelpText("after", EPILOGUE);
}
