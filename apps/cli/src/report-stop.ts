import { parseArgs } from "node:util";
import { InputError } from "@revtrace/core";
import { errorMessage } from "@revtrace/core/internal";
import { AnswersNeeded } from "@revtrace/engine";
import { toFailedRun } from "@revtrace/engine/internal";
import { CommanderError } from "commander";
import { printRequests } from "./answer/print-requests.ts";
import { chooseExitCode } from "./exit-code.ts";
import { FLAG_NAMES } from "./flag-names.ts";
import type { Cli } from "./io.ts";
import { printReport } from "./review/print-report.ts";
import type { RunFlags } from "./review/watch.ts";
import { say, warn } from "./stderr.ts";

/** These print a report whatever their status. */
const REVIEWING_COMMANDS = ["review", "resume", "answer"];

/** Reports an error that ended a command, and returns the exit code. */
export async function reportStop(
  cli: Cli,
  error: unknown,
  command: string,
  args: string[],
  flags: RunFlags,
): Promise<number> {
  if (error instanceof AnswersNeeded) return printRequests(cli, error, flags);
  const cause = error instanceof CommanderError ? new InputError(describeUsage(error)) : error;
  const detail = toFailedRun(cause, FLAG_NAMES);
  const { report } = detail;
  if (!REVIEWING_COMMANDS.includes(command)) {
    say(cli, `error: ${report.reasons.join(" ")}`);
    return chooseExitCode(report);
  }
  // The flags may be what was wrong, so the two that matter here are read leniently.
  const { values } = parseArgs({
    args,
    strict: false,
    options: { format: { type: "string" }, output: { type: "string" } },
  });
  const format = typeof values.format === "string" ? values.format : cli.env.REVTRACE_FORMAT;
  const output = typeof values.output === "string" ? values.output : undefined;
  await printReport(cli, detail, { format, output }).catch((failure) =>
    warn(cli, errorMessage(failure)),
  );
  return chooseExitCode(report);
}

function describeUsage(error: CommanderError): string {
  if (error.code === "commander.help") return "Name one of the commands above.";
  return `${error.message.replace(/^error: /, "").replaceAll("\n", " ")} (see revtrace --help)`;
}
