import { type Command, Option } from "commander";
import type { Cli } from "../io.ts";
import {
  verboseOption,
  wholeNumber,
  withOutputOptions,
  withStateOptions,
} from "../shared-options.ts";

const DEFAULT_LIMIT = 20;

export function withHistoryOptions(command: Command, ...moreFormats: string[]): Command {
  const formats = ["terminal", "json", ...moreFormats];
  const format = new Option("--format <format>", "terminal by default").choices(formats);
  return withStateOptions(command)
    .option("--local", "use the state folder alone, even with REVTRACE_DATABASE_URL")
    .addOption(format);
}

/** Each action loads when it runs, so that `--help` doesn't wait for it. */
export function addHistoryCommands(program: Command, cli: Cli): void {
  const runs = withHistoryOptions(program.command("runs"))
    .description("list past reviews, newest first")
    .option("--limit <n>", "how many to list", wholeNumber(1), DEFAULT_LIMIT)
    // The flags shared with a subcommand then reach `runs`, on either side of its name.
    .enablePositionalOptions(false)
    .action(async (options) => (await import("./runs.ts")).listRuns(cli, options));

  withHistoryOptions(runs.command("prune"))
    .description("delete this machine's old runs; with both limits, only those past both")
    .option("--team", "delete them from the team's database too, whoever made them")
    .option("--keep <n>", "keep the newest n runs", wholeNumber(0))
    .option("--older-than <days>", "delete the runs older than this", wholeNumber(0))
    .action(async (_, command) =>
      (await import("./runs.ts")).pruneRuns(cli, command.optsWithGlobals()),
    );

  withHistoryOptions(runs.command("reindex"))
    .description("rebuild the index from the runs' folders, and add them to the team's database")
    .action(async (_, command) =>
      (await import("./runs.ts")).reindex(cli, command.optsWithGlobals()),
    );

  withOutputOptions(withStateOptions(program.command("show")))
    .description("print a past review again, or one finding in full")
    .argument(
      "[id]",
      "a run's id or folder, or a finding's id; a part will do (default: the latest run)",
    )
    .addOption(verboseOption())
    .option("--timeline", "draw the stages and model calls as a waterfall, with each stage's cost")
    .action(async (id, options) => (await import("./show.ts")).show(cli, id, options));

  withHistoryOptions(program.command("stats"), "markdown", "html")
    .description("sum up past reviews: what was found, fixed and dismissed, and what it cost")
    .option("--output <file>", "write to a file, not to stdout")
    .option("--since <date>", "count only what began on or after a date, such as 2026-03-01")
    .option("--all", "cover every repository in the team's database")
    .action(async (options) => (await import("./stats/stats.ts")).showStats(cli, options));
}
