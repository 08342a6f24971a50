import { existsSync } from "node:fs";
import { Command } from "commander";
import manifest from "../package.json" with { type: "json" };
import { addCacheCommands } from "./cache/commands.ts";
import { addDismissCommand } from "./dismiss/commands.ts";
import { addEvalCommand } from "./eval/commands.ts";
import { addFixCommand } from "./fix/commands.ts";
import { addHistoryCommands } from "./history/commands.ts";
import { addInitCommand } from "./init/commands.ts";
import { addReviewCommands } from "./review/commands.ts";

export function createProgram(): Command {
  const program = new Command("revtrace")
    .description("Reviews a change with a language model, and never looks clean by mistake.")
    .version(manifest.version)
    .exitOverride()
    // Errors are thrown, and printed in one place.
    .configureOutput({ outputError: () => {} })
    .enablePositionalOptions()
    // A subcommand reads its REVTRACE_* variables after this hook.
    .hook("preSubcommand", async () => {
      if (!existsSync(".env")) return;
      const { loadDotEnv } = await import("./dot-env.ts");
      await loadDotEnv(listVariables(program));
    })
    .hook("preAction", async (_, command) => {
      const { settleKilledApplies } = await import("@revtrace/engine/internal");
      await settleKilledApplies(command.optsWithGlobals().repo ?? process.cwd());
    });
  addReviewCommands(program);
  addFixCommand(program);
  addDismissCommand(program);
  addHistoryCommands(program);
  addCacheCommands(program);
  addEvalCommand(program);
  addInitCommand(program);
  return program;
}

function listVariables(command: Command): string[] {
  const own = command.options.flatMap((option) => option.envVar ?? []);
  return [...own, ...command.commands.flatMap(listVariables)];
}
