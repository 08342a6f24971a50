import { tidyEnvironment } from "@revtrace/engine/internal";
import { CommanderError } from "commander";
import type { Cli, Io } from "./io.ts";
import { createProgram } from "./program.ts";

/** Runs one command, and resolves to its exit code. */
export async function main(args: string[], io: Io): Promise<number> {
  const cli: Cli = { ...io, args, exitCode: 0, dotEnvVariables: new Set() };
  tidyEnvironment(cli.env);
  // A failed write is handled where it is made. The exit code must still be the review's.
  for (const stream of [cli.stdout, cli.stderr]) stream.on("error", () => {});
  let command = "review";
  let flags = {};
  const program = createProgram(cli)
    .hook("preSubcommand", (_, chosen) => {
      command = chosen.name();
    })
    .hook("preAction", (_, chosen) => {
      flags = chosen.optsWithGlobals();
    });
  try {
    await program.parseAsync(args, { from: "user" });
    return cli.exitCode;
  } catch (error) {
    if (error instanceof CommanderError && error.exitCode === 0) return 0;
    return (await import("./report-stop.ts")).reportStop(cli, error, command, args, flags);
  }
}
