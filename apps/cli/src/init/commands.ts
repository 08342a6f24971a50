import { PROVIDERS } from "@revtrace/models/internal";
import { type Command, Option } from "commander";
import type { Cli } from "../io.ts";

const HOSTED = PROVIDERS.filter((each) => each.suggestedVariable).map(({ name }) => name);

/** The action loads when it runs, so that `--help` doesn't wait for it. */
export function addInitCommand(program: Command, cli: Cli): void {
  const provider = new Option("--provider <name>", "pass only this provider's key to the review");
  program
    .command("init")
    .description("write revtrace.yaml and a GitHub workflow; overwrites nothing")
    .option("--repo <dir>", "the repository (default: the current one)")
    .option(
      "--source <owner/name@commit>",
      "build the Action from there (default: this copy's own)",
    )
    .option("--branch <name>", "the default branch (default: origin's)")
    .addOption(provider.choices(HOSTED))
    .action(async (flags) => (await import("./init.ts")).init(cli, flags));
}
