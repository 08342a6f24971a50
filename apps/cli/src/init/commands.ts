import { PROVIDER_NAMES } from "@revtrace/models/internal";
import { type Command, Option } from "commander";
import type { Cli } from "../io.ts";
import { canSetUp } from "./model-access.ts";

/** The action loads when it runs, so that `--help` doesn't wait for it. */
export function addInitCommand(program: Command, cli: Cli): void {
  const provider = new Option("--provider <name>", "set the workflow up for this provider alone");
  const forge = new Option("--forge <name>", "whose CI (default: by origin's host)");
  const withoutWorkflow = (flag: string, description: string): Option =>
    new Option(flag, `${description}, and write no workflow`).conflicts([
      "forge",
      "source",
      "branch",
      "provider",
    ]);
  program
    .command("init")
    .description("set up a job in CI, a coding agent or a pre-push hook; overwrites nothing")
    .option("--repo <dir>", "the repository (default: the current one)")
    .addOption(forge.choices(["github", "gitlab", "gitea", "forgejo"]))
    .option("--source <owner/name@commit>", "build Revtrace from there (default: this copy's own)")
    .option("--branch <name>", "the default branch (default: origin's)")
    .addOption(provider.choices(PROVIDER_NAMES.filter(canSetUp)))
    .addOption(withoutWorkflow("--agent", "install a coding agent's skill, print its MCP settings"))
    .addOption(withoutWorkflow("--hook", "install a pre-push hook that reviews what is pushed"))
    .action(async (flags) => (await import("./init.ts")).init(cli, flags));
}
