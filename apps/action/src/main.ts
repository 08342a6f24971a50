import { mkdtemp } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import * as core from "@actions/core";
import { errorMessage } from "@revtrace/core/internal";
import { toFailedRun } from "@revtrace/engine/internal";
import { listSecrets } from "@revtrace/models/internal";
import { plainText } from "@revtrace/report";
import type { Message } from "./annotations.ts";
import { INPUT_NAMES, readInputs } from "./inputs.ts";
import { publishRefusal, publishReview, publishSkip } from "./publish.ts";
import { type Host, isClean, type Outcome, reviewEvent } from "./review.ts";

/** Runs the step, and resolves to its exit code. `@actions/core` reads `process.env` itself. */
export async function main(host: Host): Promise<number> {
  try {
    if (await runStep(host)) return core.ExitCode.Success;
  } catch (error) {
    core.error(plainText(`The result could not be written: ${errorMessage(error)}`));
  }
  return core.ExitCode.Failure;
}

/** Whether the job passes. */
async function runStep(host: Host): Promise<boolean> {
  const { env } = host;
  // The runner masks only what came from `secrets`, and these may come from an earlier step.
  const keys = listSecrets(env, core.getInput("base-url"));
  const given = ["github-token", "config-token", "state-secret", "database-url"].map((name) =>
    core.getInput(name),
  );
  for (const secret of [...given, env.REVTRACE_DATABASE_URL?.trim(), ...keys]) {
    if (secret) core.setSecret(secret);
  }
  // Outside the workspace, where no checkout can plant a run or a cache.
  const folder = await mkdtemp(join(env.RUNNER_TEMP || tmpdir(), "revtrace-"));
  const told: Message[] = [];
  let outcome: Outcome;
  try {
    outcome = await reviewEvent({
      inputs: readInputs(core.getInput),
      host,
      folder,
      tell: (level, text) => told.push({ level, text }),
      onProgress: (message) => core.info(plainText(message)),
    });
  } catch (error) {
    const detail = toFailedRun(error, INPUT_NAMES);
    outcome = { kind: "reviewed", detail, posting: null, stateChanged: false };
  }
  if (outcome.refusal) await publishRefusal(outcome.refusal);
  if (outcome.kind === "skip") await publishSkip(outcome);
  else await publishReview(outcome, told, folder);
  return isClean(outcome);
}
