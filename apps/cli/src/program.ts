import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { Command } from "commander";
import manifest from "../package.json" with { type: "json" };
import { addAnswerCommand } from "./answer/commands.ts";
import { addBacktestCommand } from "./backtest/commands.ts";
import { addCacheCommands } from "./cache/commands.ts";
import { addDismissCommand } from "./dismiss/commands.ts";
import { addDoctorCommand } from "./doctor/commands.ts";
import { addEvalCommand } from "./eval/commands.ts";
import { addFixCommand } from "./fix/commands.ts";
import { addHistoryCommands } from "./history/commands.ts";
import { addInitCommand } from "./init/commands.ts";
import type { Cli } from "./io.ts";
import { addMcpCommand } from "./mcp/commands.ts";
import { addReviewCommands } from "./review/commands.ts";

export function createProgram(cli: Cli): Command {
  const program = new Command("revtrace")
    .description("Reviews a change with a language model, and never looks clean by mistake.")
    .version(manifest.version)
    .exitOverride()
    // Errors are thrown, and printed in one place.
    .configureOutput({
      outputError: () => {},
      writeOut: (text) => cli.stdout.write(text),
      writeErr: (text) => cli.stderr.write(text),
    })
    .enablePositionalOptions()
    // A subcommand reads its REVTRACE_* variables after this hook.
    .hook("preSubcommand", async (_, command) => {
      const folder = command.name() === "mcp" ? findServedFolder(cli) : cli.cwd;
      if (!existsSync(join(folder, ".env"))) return;
      const { loadDotEnv } = await import("./dot-env.ts");
      await loadDotEnv(cli, folder, listVariables(program));
    })
    .hook("preAction", async (_, command) => {
      // It reports a repository that can't be opened, and changes no file.
      if (command.name() === "doctor") return;
      const { openEngine } = await import("./engine.ts");
      await openEngine(cli, command.optsWithGlobals()).undoKilledFixes();
    });
  addReviewCommands(program, cli);
  addAnswerCommand(program, cli);
  addFixCommand(program, cli);
  addDismissCommand(program, cli);
  addHistoryCommands(program, cli);
  addCacheCommands(program, cli);
  addEvalCommand(program, cli);
  addBacktestCommand(program, cli);
  addInitCommand(program, cli);
  addDoctorCommand(program, cli);
  addMcpCommand(program, cli);
  return program;
}

/** A client may start the server anywhere. Its flags have not been parsed yet. */
function findServedFolder({ args, cwd }: Cli): string {
  const { repo } = parseArgs({ args, strict: false, options: { repo: { type: "string" } } }).values;
  return resolve(cwd, typeof repo === "string" ? repo : ".");
}

function listVariables(command: Command): string[] {
  const own = command.options.flatMap((option) => option.envVar ?? []);
  return [...own, ...command.commands.flatMap(listVariables)];
}
