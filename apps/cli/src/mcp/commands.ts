import type { Command } from "commander";
import type { Cli } from "../io.ts";
import { addLimitOptions, addModelOptions, addSettingOptions } from "../review/commands.ts";
import { secondsUpTo, withStateOptions } from "../shared-options.ts";

/** Clients give up on a call after 60 seconds. */
const [USUAL_WAIT, LONGEST_WAIT] = [30, 45];

/** The action loads when it runs, so that no other command waits for the SDK. */
export function addMcpCommand(program: Command, cli: Cli): void {
  const mcp = program
    .command("mcp")
    .description("serve reviews of this repository to a coding agent, over MCP on stdio");
  withStateOptions(mcp.optionsGroup("The server:"))
    .option("--run-checks", "run the repository's linters and tests, which runs the change's code")
    .option(
      "--wait <seconds>",
      "how long a call may take before it is polled",
      secondsUpTo(LONGEST_WAIT),
      USUAL_WAIT,
    );
  addModelOptions(mcp);
  addSettingOptions(mcp);
  addLimitOptions(mcp);
  mcp.action(async (flags) => (await import("./serve.ts")).serve(cli, flags));
}
