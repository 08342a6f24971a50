import { readFile } from "node:fs/promises";
import { resolve } from "node:path";
import { buffer } from "node:stream/consumers";
import { InputError } from "@revtrace/core";
import { errorMessage } from "@revtrace/core/internal";
import { createSetup, openTask } from "@revtrace/engine/internal";
import { openEngine, toEngineOptions } from "../engine.ts";
import { deliverFix, redirectTempFiles } from "../fix/fix.ts";
import type { Cli } from "../io.ts";
import { chooseOutput } from "../output.ts";
import { deliver } from "../review/review.ts";
import type { RunFlags } from "../review/watch.ts";
import { continueTask } from "./tasks.ts";

interface AnswerArguments {
  run: string;
  request: string;
  file: string | undefined;
}

/** It shows no progress, since each reply plays all the earlier stages back. */
export async function answer(
  cli: Cli,
  { run, request, file }: AnswerArguments,
  flags: RunFlags,
): Promise<void> {
  const reply = await readReply(cli, file);
  await using task = await openTask(createSetup(toEngineOptions(cli, flags)), run, request, reply);
  if (task) return await continueTask(cli, task, flags);

  const useTempFolder = (folder: string): Disposable => redirectTempFiles(cli.env, folder);
  const outcome = await openEngine(cli, flags).answer(run, request, reply, { useTempFolder });
  const shown = { ...flags, ...chooseOutput(flags, outcome.presentation) };
  await (outcome.kind === "fix" ? deliverFix(cli, outcome, shown) : deliver(cli, outcome, shown));
}

async function readReply(cli: Cli, file = "-"): Promise<Buffer> {
  if (file !== "-") {
    return readFile(resolve(cli.cwd, file)).catch((error: unknown) => {
      throw new InputError(
        `Can't read the reply (${errorMessage(error)}). Name the file that holds it, or - for stdin.`,
      );
    });
  }
  const stdin = cli.openStdin();
  if (stdin.isTTY)
    throw new InputError("Name the file that holds the reply, or pipe the reply in.");
  return buffer(stdin);
}
