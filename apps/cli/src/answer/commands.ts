import type { Command } from "commander";
import type { Cli } from "../io.ts";
import { verboseOption, withOutputOptions, withStateOptions } from "../shared-options.ts";

const EPILOGUE = `
With --provider agent, a run saves its requests as files and exits 4. Each file says what to reply.
Exit codes: 4 requests are still open, 2 the reply was refused; otherwise the finished run's own.`;

export function addAnswerCommand(program: Command, cli: Cli): void {
  withStateOptions(withOutputOptions(program.command("answer")))
    .description("hand in a coding agent's reply to a request of --provider agent")
    .argument("<run>", "the run's id")
    .argument("<request>", "the request's id")
    .argument("[file]", "the reply, as JSON; - or nothing for stdin")
    .addOption(verboseOption())
    .addHelpText("after", EPILOGUE)
    .action(async (run, request, file, flags) => {
      await import("../review/uncompiled-schemas.ts");
      await (await import("./answer.ts")).answer(cli, { run, request, file }, flags);
    });
}
