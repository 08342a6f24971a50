import { type Command, Option } from "commander";
import type { Cli } from "../io.ts";
import { addLimitOptions, addModelOptions } from "../review/commands.ts";
import { collect, SEVERITIES, traceOption, withStateOptions } from "../shared-options.ts";

const EPILOGUE = `
The patch goes to stdout and the report to stderr: revtrace fix | git apply
The model and the limits are the review's, unless a flag here names others.
Exit codes: 0 all resolved, 1 some are not, 2 bad input, 3 the fix is incomplete,
4 requests wait for the calling agent.`;

export function addFixCommand(program: Command, cli: Cli): void {
  const format = new Option(
    "--format <format>",
    "the report's format; json goes to stdout, with the patch inside",
  );
  const fix = program
    .command("fix")
    .description("write a patch for a review's findings, keeping only the fixes that validate")
    .argument("[run]", "a run's id, or its start or end (default: the latest review)")
    .optionsGroup("The fix:")
    .option("--id <id>", "only this finding; repeat it for more", collect)
    .addOption(new Option("--severity <level>", "only this severity and above").choices(SEVERITIES))
    .option("--run-checks", "compare the repository's linters and tests before and after")
    .option("--apply", "also change the working tree: every file or none");
  addModelOptions(fix);
  addLimitOptions(fix);
  withStateOptions(fix.optionsGroup("The run:"))
    .addOption(format.choices(["terminal", "markdown", "agent", "json"]))
    .option("--output <file>", "write what would go to stdout to a file")
    .addOption(traceOption())
    .addHelpText("after", EPILOGUE)
    .action(async (run, flags) => {
      const typed = Object.entries(flags).filter(
        ([name]) => fix.getOptionValueSource(name) === "cli",
      );
      await (await import("./fix.ts")).fix(cli, run, flags, Object.fromEntries(typed));
    });
}
