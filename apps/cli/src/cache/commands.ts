import type { Command } from "commander";
import { withHistoryOptions } from "../history/commands.ts";
import type { Cli } from "../io.ts";
import {
  addChangeOptions,
  addLimitOptions,
  addModelOptions,
  addSettingOptions,
  addSteeringOptions,
  PATHS_HELP,
} from "../review/commands.ts";
import { setting, wholeNumber } from "../shared-options.ts";

const DEFAULT_COMMITS = 100;

/** Each action loads when it runs, so that `--help` doesn't wait for it. */
export function addCacheCommands(program: Command, cli: Cli): void {
  const cache = program
    .command("cache")
    .description("inspect, clear or move the cache of reviews, or estimate its savings");
  const subcommand = (name: string, description: string): Command =>
    withHistoryOptions(cache.command(name).description(description));

  subcommand("stats", "count the entries and their bytes, by repository").action(async (options) =>
    (await import("./cache.ts")).showStatistics(cli, options),
  );

  const explain = subcommand("explain", "say why each file would hit or miss; calls no model");
  for (const add of [
    addChangeOptions,
    addModelOptions,
    addSettingOptions,
    addSteeringOptions,
    addLimitOptions,
  ]) {
    add(explain);
  }
  explain
    .argument("[paths...]", PATHS_HELP)
    .action(async (paths, flags) =>
      (await import("./explain.ts")).explain(cli, { ...flags, paths }),
    );

  subcommand("clear", "remove this repository's entries from this machine")
    .argument("[paths...]", "only those that rest on these files or folders")
    .option("--team", "remove them from the team's database instead")
    .option("--all", "remove every repository's entries")
    .action(async (paths, options) => (await import("./cache.ts")).clear(cli, paths, options));

  subcommand("export", "write this repository's entries as JSON")
    .argument("[file]", "the file to write (default: stdout)")
    .action(async (file, options) =>
      (await import("./transfer.ts")).exportCache(cli, file, options),
    );

  subcommand("import", "add an export to this repository's entries")
    .argument("<file>", "the export, or - for stdin")
    .action(async (file, options) =>
      (await import("./transfer.ts")).importCache(cli, file, options),
    );

  subcommand("simulate", "replay recent commits with no model, and print the hit rates")
    .option("--last <n>", "how many first-parent commits", wholeNumber(1), DEFAULT_COMMITS)
    .option("--head <rev>", "the newest of them", "HEAD")
    .addOption(setting("--config <file>", "by default, revtrace.yaml in the newest commit"))
    .action(async (options) => (await import("./simulate.ts")).simulate(cli, options));
}
