import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { MODEL_VARIABLES } from "@revtrace/models";
import type { Argument, Command, Option } from "commander";
import { parse } from "yaml";
import { EXIT } from "../../../cli/src/exit-code.ts";
import type { Cli } from "../../../cli/src/io.ts";
import { createProgram } from "../../../cli/src/program.ts";

const ROOT = join(import.meta.dirname, "../../../..");
const VARIABLE = /\b(?:REVTRACE|OTEL|GITHUB|GH)_[A-Z_]+\b|\bTRACE(?:PARENT|STATE)\b/g;

/** The CLI's and the Action's listings, by file name. Help texts may change, and are left out. */
export function appListings(): Record<string, string> {
  return { "cli.txt": textOf(cliLines()), "action.txt": textOf(actionLines()) };
}

function textOf(lines: string[]): string {
  return `${lines.join("\n")}\n`;
}

function cliLines(): string[] {
  // No command is run, so the program needs no streams.
  return [
    ...commandLines(createProgram({} as Cli), []),
    ...Object.entries(EXIT).map(([meaning, code]) => `exit ${code}: ${meaning}`),
    ...variables().map((name) => `variable ${name}`),
  ];
}

function commandLines(command: Command, parents: string[]): string[] {
  const path = [...parents, [command.name(), ...command.aliases()].join("|")];
  return [
    [...path, ...command.registeredArguments.map(usageOf)].join(" "),
    ...command.options.map((option) => `  ${optionLine(option)}`).sort(),
    "",
    ...command.commands.flatMap((child) => commandLines(child, path)),
  ];
}

function usageOf(argument: Argument): string {
  const name = argument.name() + (argument.variadic ? "..." : "");
  return argument.required ? `<${name}>` : `[${name}]`;
}

function optionLine({ flags, mandatory, argChoices, defaultValue, envVar }: Option): string {
  const fallback = defaultValue !== undefined && `default ${JSON.stringify(defaultValue)}`;
  const parts = [flags, mandatory && "required", argChoices?.join("|"), fallback, envVar];
  return parts.filter(Boolean).join("  ");
}

/** Those with no flag have no table in the program, so they are found by their prefixes. */
function variables(): string[] {
  const sources = globSync(
    [
      "apps/cli/src/**/*.ts",
      "packages/{engine,eval,forge}/src/**/*.ts",
      "packages/tracing/src/otlp/*.ts",
    ],
    { cwd: ROOT },
  );
  const named = sources
    .filter((path) => !/\.(test|fixture)\.ts$|[\\/](testing|init)[\\/]/.test(path))
    .map((path) => readFileSync(join(ROOT, path), "utf8").replace(/^\s*(\/\/|\/?\*).*/gm, ""))
    .flatMap((code) => code.match(VARIABLE) ?? []);
  return [...new Set([...MODEL_VARIABLES, ...named])].sort();
}

function actionLines(): string[] {
  const { inputs, outputs, runs } = parse(
    readFileSync(join(ROOT, "apps/action/action.yml"), "utf8"),
  );
  const inputLines = Object.entries<{ required?: boolean; default?: string }>(inputs).map(
    ([name, input]) =>
      [`input ${name}`, input.required && "required", input.default && `default ${input.default}`]
        .filter(Boolean)
        .join("  "),
  );
  const outputLines = Object.keys(outputs).map((name) => `output ${name}`);
  return [`runs ${runs.using}`, ...inputLines.sort(), ...outputLines.sort()];
}
