import { CommanderError } from "commander";
import { createProgram } from "./program.ts";
import { tidyEnvironment } from "@revtrace/engine/internal";

export async function main(args: string[]): Promise<void> {
  tidyEnvironment(process.env);
  // A failed write is handled where it is made. The exit code must still be the review's.
  for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {});
  let command = "review";
  const program = createProgram().hook("preSubcommand", (_, chosen) => {
    command = chosen.name();
  });
  try {
    await program.parseAsync(args, { from: "user" });
  } catch (error) {
    if (error instanceof CommanderError && error.exitCode === 0) return;
    const { reportStop } = await import("./report-stop.ts");
    process.exitCode = await reportStop(error, command, args);
  }
}
