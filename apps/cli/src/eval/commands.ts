import { type Command, Option } from "commander";
import { addComparingCommand } from "../comparing-command.ts";
import type { Cli } from "../io.ts";
import { addLimitOptions, addModelOptions } from "../review/commands.ts";
import { collect, EFFORTS, setting } from "../shared-options.ts";
import type { EvalFlags } from "./eval.ts";

const FORMATS = ["terminal", "markdown", "json"];

const EPILOGUE = `
Examples:
  revtrace eval --effort low vs --effort high
  revtrace eval --labels prs.jsonl --clones ~/clones --judge-provider anthropic

The limits apply to each review. The cache is off.
Exit codes: 0 every change was scored, 2 bad input, 3 a review or the judge failed,
4 requests wait for the calling agent.`;

/** The action loads when it runs, so that `--help` doesn't wait for it. */
export function addEvalCommand(program: Command, cli: Cli): void {
  addComparingCommand<EvalFlags>(program, {
    name: "eval",
    description: "score a model on labelled changes: precision, recall, tokens, cost and time",
    addOptions: withEvalOptions,
    run: async (first, second) => (await import("./eval.ts")).runEval(cli, first, second),
  });
}

function withEvalOptions(command: Command): Command {
  command
    .optionsGroup("The changes:")
    .option("--labels <file>", "labelled changes as JSON Lines (default: the built-in suite)")
    .option(
      "--clones <dir>",
      "a folder with a clone of each repository, as <owner>+<name> (default: this repository)",
    )
    .option("--only <text>", "the changes with this in their name; may be repeated", collect);
  addModelOptions(command);
  command
    .addOption(
      setting("--effort <level>", "how thorough each review is (default: medium)").choices(EFFORTS),
    )
    .addOption(setting("--config <file>", "a revtrace.yaml; no other is read"));
  addLimitOptions(command);
  const format = new Option("--format <format>", "terminal by default, markdown when piped");
  return command
    .optionsGroup("The judge, without which a match needs only the place:")
    .option("--judge-provider <name>", "by default, the first configuration's")
    .option("--judge-model <id>", "the judge's model; each provider has a default")
    .option("--judge-base-url <url>", "the judge's server")
    .optionsGroup("The run:")
    .addOption(format.choices(FORMATS))
    .option("--output <file>", "write to a file, not to stdout")
    .addOption(setting("--state-dir <dir>", "where the requests of --provider agent are kept"))
    .option("--dry-run", "check the input, estimate the cost, and call no model")
    .addHelpText("after", EPILOGUE);
}
