import { parseArgs } from "node:util";
import { InputError, messageOf, type Report, stoppedReport } from "@revtrace/core";
import { ForgeError } from "@revtrace/forge";
import { CommanderError } from "commander";
import { chooseExitCode } from "./exit-code.ts";
import { printReport } from "./review/print-report.ts";
import { say, warn } from "./stderr.ts";

/** These print a report whatever their status. */
const REVIEWING_COMMANDS = ["review", "resume"];

/** Reports an error that ended a command, and returns the exit code. */
export async function reportStop(error: unknown, command: string, args: string[]): Promise<number> {
  const report = toFailureReport(error);
  if (!REVIEWING_COMMANDS.includes(command)) {
    say(`error: ${report.reasons.join(" ")}`);
    return chooseExitCode(report);
  }
  // The flags may be what was wrong, so the two that matter here are read leniently.
  const { values } = parseArgs({
    args,
    strict: false,
    options: { format: { type: "string" }, output: { type: "string" } },
  });
  const format = typeof values.format === "string" ? values.format : process.env.REVTRACE_FORMAT;
  const output = typeof values.output === "string" ? values.output : undefined;
  await printReport(report, [], { format, output }).catch((cause) => warn(messageOf(cause)));
  return chooseExitCode(report);
}

export function toFailureReport(error: unknown): Report {
  if (error instanceof InputError || error instanceof CommanderError) {
    return stoppedReport("input_error", usageMessage(error));
  }
  const what =
    error instanceof ForgeError ? "The change could not be read" : "Revtrace itself failed";
  return stoppedReport("reviewer_failed", `${what}: ${messageOf(error)}`);
}

function usageMessage(error: Error): string {
  if (!(error instanceof CommanderError)) return error.message;
  if (error.code === "commander.help") return "Name one of the commands above.";
  if (error.code === "commander.excessArguments" && error.message.includes("'review'")) {
    return "That is no command, and a review takes only flags. Pass a diff as --diff FILE, or see revtrace --help.";
  }
  return `${error.message.replace(/^error: /, "").replaceAll("\n", " ")} (see revtrace --help)`;
}
