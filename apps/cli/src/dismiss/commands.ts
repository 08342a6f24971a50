import { type Command, Option } from "commander";
import type { Cli } from "../io.ts";
import { withStateOptions } from "../shared-options.ts";

export function addDismissCommand(program: Command, cli: Cli): void {
  withStateOptions(program.command("dismiss"))
    .description("record that a finding needs no fix, in a file for the team to commit")
    .argument("<id...>", "a finding's id, or its start")
    .option("--reason <text>", "why it needs no fix")
    .option("--run <run>", "the run that reported it (default: the latest that did)")
    .addOption(new Option("--undo", "remove the dismissal").conflicts(["reason", "run"]))
    .action(async (ids, options) => (await import("./dismiss.ts")).dismiss(cli, ids, options));
}
