import { LONGEST_TIMEOUT_SECONDS } from "@revtrace/engine/internal";
import { PROVIDER_NAMES } from "@revtrace/models/internal";
import type { ReviewSettings } from "@revtrace/stages";
import { type Command, Help, InvalidArgumentError, Option } from "commander";
import type { Cli } from "../io.ts";
import {
  EFFORTS,
  positiveNumber,
  SEVERITIES,
  secondsUpTo,
  setting,
  traceOption,
  verboseOption,
  wholeNumber,
  withOutputOptions,
  withStateOptions,
} from "../shared-options.ts";

const FAIL_ON_LEVELS = [...SEVERITIES, "never"] satisfies ReviewSettings["failOn"][];
const CACHE_MODES = ["skeleton", "pattern", "adapt", "off"] satisfies ReviewSettings["etrace"][];

export const PATHS_HELP = "only these files or folders of the change; the rest is left out";

const EPILOGUE = `
Most flags can be set as REVTRACE_* variables, in the environment or an untracked .env.
Flags beat variables, which beat revtrace.yaml.
Exit codes: 0 passed, 1 a finding reached --fail-on, 2 bad input, 3 the review is incomplete,
4 requests wait for the calling agent (--provider agent; see revtrace answer).`;

/** Each action loads when it runs, so that `--help` doesn't wait for it. */
export function addReviewCommands(program: Command, cli: Cli): void {
  const review = program
    .command("review", { isDefault: true })
    .description("review a change; by default, your work since the default branch")
    .argument("[paths...]", PATHS_HELP);
  addChangeOptions(review);
  addPullRequestOptions(review);
  addModelOptions(review);
  review.addOption(
    setting("--fallback-provider <name>", "whose model, if there is no key for another").choices(
      PROVIDER_NAMES,
    ),
  );
  addSettingOptions(review).option(
    "--run-checks",
    "run the repository's linters and tests, which runs the change's code",
  );
  addSteeringOptions(review);
  addLimitOptions(review);
  addRunOptions(review)
    .addOption(
      setting(
        "--fail-on <severity>",
        "the least severe finding that exits 1 (default: high)",
      ).choices(FAIL_ON_LEVELS),
    )
    .addOption(
      setting(
        "--min-severity <severity>",
        "count less severe findings without listing them, unless they fail the review",
      ).choices(SEVERITIES),
    )
    .option("--allow-incomplete", "exit 0, not 3, when the review is incomplete")
    .option("--dry-run", "estimate the calls, tokens and cost, and call no model")
    .addHelpText("after", EPILOGUE)
    .action(async (paths, flags) => {
      await import("./uncompiled-schemas.ts");
      const commands = program.commands.map((command) => command.name());
      (await import("./stray-arguments.ts")).refuseStrayArguments(cli, paths, {
        ...flags,
        commands,
      });
      await (await import("./review.ts")).review(cli, { ...flags, paths });
    });

  addRunOptions(program.command("resume"))
    .description("finish an interrupted review, repeating no finished call")
    .argument("[run]", "an id, or its start or end (default: the latest)")
    .action(async (run, flags) => (await import("./review.ts")).resume(cli, run, flags));

  // `review` needs no name, so its flags belong in the first help that people see.
  program.addHelpText("after", () => `\n${renderFlagsHelp(review, cli)}${EPILOGUE}`);
}

function renderFlagsHelp(command: Command, { stdout }: Cli): string {
  const help = new Help();
  help.prepareContext({ helpWidth: stdout.columns || 100 });
  return help.formatHelp(command, help);
}

export function addChangeOptions(command: Command): void {
  const diff = new Option("--diff <file>", "review a diff file, or - for stdin");
  command
    .optionsGroup("The change:")
    .option("--base <rev>", "start from the merge base with this revision")
    .option("--head <rev>", "end at this revision, not at the working tree")
    .addOption(new Option("--staged", "review what is staged").conflicts("head"))
    .addOption(diff.conflicts(["repo", "base", "head", "staged"]));
}

function addPullRequestOptions(command: Command): void {
  const pr = new Option("--pr <url>", "review a pull request by its URL; it needs no clone");
  command
    .addOption(pr.conflicts(["diff", "base", "staged"]))
    .addOption(new Option("--post", "post the review to that pull request").conflicts("dryRun"));
}

export function addModelOptions(command: Command): void {
  const window = setting(
    "--context-window <tokens>",
    "the model's context size, if it isn't known",
  );
  command
    .optionsGroup("The model:")
    .addOption(
      setting("--provider <name>", "whose model; by default, the one with a key").choices(
        PROVIDER_NAMES,
      ),
    )
    .addOption(setting("--model <id>", "which model; each provider has a default"))
    .addOption(setting("--base-model <id>", "the model behind a deployment's name or an alias"))
    .addOption(setting("--base-url <url>", "the model server's address"))
    .addOption(window.argParser(wholeNumber(1)));
}

export function addSettingOptions(command: Command): Command {
  const effort = setting(
    "--effort <level>",
    "low is one look, medium adds more where they pay, and high is at least three (default: medium)",
  );
  const etrace = setting(
    "--etrace <mode>",
    "how to use similar past reviews; off turns the whole cache off (default: skeleton)",
  );
  return command
    .optionsGroup("The review:")
    .addOption(setting("--config <file>", "the config; by default, the base's revtrace.yaml"))
    .addOption(effort.choices(EFFORTS))
    .addOption(etrace.choices(CACHE_MODES));
}

/** What a model is told besides the change. */
export function addSteeringOptions(command: Command): void {
  command
    .optionsGroup("The review:")
    .option("--title <text>", "what the change is for, in place of its commit messages")
    .option("--instructions <text>", "what to look for or to leave, besides the team's rules")
    .addOption(
      setting("--language <name>", "the language of the findings' text (default: English)"),
    );
}

export function addLimitOptions(command: Command): void {
  const limits: [string, string, (text: string) => unknown][] = [
    ["--max-cost <usd>", "stop at this many US dollars (default: 2)", positiveNumber],
    [
      "--max-tokens <n>",
      "stop at this many tokens (default: 1000000 if the price is unknown)",
      wholeNumber(1),
    ],
    [
      "--max-retries <n>",
      "how often the verifier may ask for another review; unlimited means 10 (default: 1)",
      retries,
    ],
    ["--concurrency <n>", "model calls at once (default: 8; local server: 1)", wholeNumber(1)],
    [
      "--timeout <seconds>",
      "how long a model may be silent (default: 300)",
      secondsUpTo(LONGEST_TIMEOUT_SECONDS),
    ],
  ];
  command.optionsGroup("Limits:");
  for (const [flags, description, parser] of limits) {
    command.addOption(setting(flags, description).argParser(parser));
  }
}

function addRunOptions(command: Command): Command {
  return withStateOptions(withOutputOptions(command.optionsGroup("The run:")))
    .addOption(verboseOption())
    .addOption(traceOption());
}

function retries(text: string): number | "unlimited" {
  if (text === "unlimited") return text;
  if (/^\d{1,9}$/.test(text)) return Number(text);
  throw new InvalidArgumentError("Give a whole number, or unlimited.");
}
