import { type Command, Option } from "commander";
import type { Cli } from "../io.ts";
import { addModelOptions } from "../review/commands.ts";
import { positiveNumber, wholeNumber, withStateOptions } from "../shared-options.ts";

const EPILOGUE = `
It sends none of your code and prints no secret, so its output can go into a bug report.
Exit codes: 0 nothing failed, 1 a check failed, 2 bad flags.`;

export function addDoctorCommand(program: Command, cli: Cli): void {
  const doctor = withStateOptions(program.command("doctor"))
    .description("check git, the config, the stores, the host's token and each model")
    .option("--base <rev>", "the revision to compare with, and to take the config from")
    .addOption(
      new Option("--format <format>", "terminal by default").choices(["terminal", "json"]),
    );
  const ofReview = program.commands.find((command) => command.name() === "review")?.options ?? [];
  for (const option of ofReview) {
    if (["config", "fallback-provider"].includes(option.name())) doctor.addOption(option);
  }
  addModelOptions(doctor);
  // No variable sets these: a review's limits would let a check take minutes and dollars.
  doctor
    .optionsGroup("Limits:")
    .option("--timeout <seconds>", "how long a model may be silent (default: 15)", positiveNumber)
    .option(
      "--max-cost <usd>",
      "US dollars in all (default: 0.01, or more for dear models)",
      positiveNumber,
    )
    .option("--max-tokens <n>", "tokens for each model (default: 8000)", wholeNumber(1))
    .addHelpText("after", EPILOGUE)
    .action(async (flags) => (await import("./doctor.ts")).doctor(cli, flags));
}
