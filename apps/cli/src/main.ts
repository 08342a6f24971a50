import { CommanderError } from "commander";
import { createProgram } from "./program.ts";

export async function main(args: string[]): Promise<void> {
  tidyEnvironment(process.env);
  // A reader such as `head` may close the pipe early. The exit code must still be the review's.
  for (const stream of [process.stdout, process.stderr]) {
    stream.on("error", (error: NodeJS.ErrnoException) => {
      if (error.code !== "EPIPE") throw error;
    });
  }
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

function tidyEnvironment(env: NodeJS.ProcessEnv): void {
  for (const [name, value] of Object.entries(env)) {
    // LangSmith's tracing would upload the diff, and LangChain's verbose mode would print it.
    const forLangChain = /^LANG(SMITH|CHAIN)_/.test(name);
    // CI passes an unset input as an empty variable.
    const unset = name.startsWith("REVTRACE_") && value?.trim() === "";
    if (forLangChain || unset) delete env[name];
  }
}
