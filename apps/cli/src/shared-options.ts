import type { Severity } from "@revtrace/core";
import type { Format } from "@revtrace/report";
import type { ReviewSettings } from "@revtrace/stages";
import { type Command, InvalidArgumentError, Option } from "commander";

// Only types come from the packages here: `--help` must not wait for them to load.
const FORMATS = [
  "terminal",
  "markdown",
  "agent",
  "json",
  "sarif",
  "rdjson",
  "codequality",
  "html",
] satisfies Format[];

export const SEVERITIES = ["critical", "high", "medium", "low"] satisfies Severity[];
export const EFFORTS = ["low", "medium", "high"] satisfies ReviewSettings["effort"][];

/** A flag that a variable can set too: `--max-cost` by `REVTRACE_MAX_COST`. */
export function setting(flags: string, description: string): Option {
  const option = new Option(flags, description);
  return option.env(`REVTRACE_${option.name().replaceAll("-", "_").toUpperCase()}`);
}

export function withStateOptions(command: Command): Command {
  return command
    .option("--repo <dir>", "the repository (default: the current one)")
    .addOption(setting("--state-dir <dir>", "where runs and the cache are kept"));
}

export function withOutputOptions(command: Command): Command {
  return command
    .addOption(
      setting("--format <format>", "terminal by default, markdown when piped").choices(FORMATS),
    )
    .option("--output <file>", "write to a file, not to stdout");
}

export function verboseOption(): Option {
  return new Option(
    "--verbose",
    "in the terminal, add more code, every file and each stage's cost",
  );
}

export function traceOption(): Option {
  return setting("--trace <where>", "export OpenTelemetry spans").choices(["console", "otlp"]);
}

/** For a flag that may be repeated. */
export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function wholeNumber(least: number): (text: string) => number {
  return (text) => {
    const value = /^\d+$/.test(text.trim()) ? Number(text) : Number.NaN;
    if (Number.isSafeInteger(value) && value >= least) return value;
    throw new InvalidArgumentError(`Give a whole number, ${least} or more.`);
  };
}

export function positiveNumber(text: string): number {
  const value = Number(text);
  if (Number.isFinite(value) && value > 0) return value;
  throw new InvalidArgumentError("Give a number above 0, such as 0.5 or 30.");
}

export function secondsUpTo(most: number): (text: string) => number {
  return (text) => {
    const value = positiveNumber(text);
    if (value <= most) return value;
    throw new InvalidArgumentError(`Give at most ${most} seconds.`);
  };
}
