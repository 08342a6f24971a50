import { PROVIDER_NAMES } from "@revtrace/models/internal";
import { type Command, Option } from "commander";
import type { Cli } from "../io.ts";
import { canSetUp } from "./model-access.ts";

/** The action loads when it runs, so that `--help` doesn't wait for it. */
export function addInitCommand(program: Command, cli: Cli): void {
  const provider = new Option("--provider <name>", "set the workflow up for this provider alone");
  const withoutWorkflow = (flag: string, description: string): Option =>
    new Option(flag, `${description}, and write no workflow`).conflicts([
      "source",
      "branch",
      "provider",
    ]);
  program
    .command("init")
    .description("set up the GitHub Action, a coding agent or a pre-push hook; overwrites nothing")
    .option("--repo <dir>", "the repository (default: the current one)")
    .option(
      "--source <owner/name@commit>",
      "build the Action from there (default: this copy's own)",
    )
    .option("--branch <name>", "the default branch (default: origin's)")
    .addOption(provider.choices(PROVIDER_NAMES.filter(canSetUp)))
    .addOption(withoutWorkflow("--agent", "install a coding agent's skill, print its MCP settings"))
    .addOption(withoutWorkflow("--hook", "install a pre-push hook that reviews what is pushed"))
    .action(async (flags) => (await import("./init.ts")).init(cli, flags));
}
