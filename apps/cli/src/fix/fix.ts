import { isUtf8 } from "node:buffer";
import { resolve } from "node:path";
import { InputError } from "@revtrace/core";
import type { EngineFixOptions, FixOutcome } from "@revtrace/engine";
import { renderJson } from "@revtrace/report";
import { renderFixReport, renderPatch } from "@revtrace/report/internal";
import { findSecrets } from "@revtrace/secrets";
import { decodeText } from "@revtrace/workspace/internal";
import { openEngine } from "../engine.ts";
import { EXIT } from "../exit-code.ts";
import type { Cli } from "../io.ts";
import { takesColor, writeOutput } from "../output.ts";
import { type RunFlags, watchRun } from "../review/watch.ts";
import { say, warn, writeStderr } from "../stderr.ts";

type FixFlags = RunFlags & Omit<EngineFixOptions, "ids"> & { id?: string[] };

/** The stages that a person waits for, in their words. */
const STEPS = {
  edit: "Writing the edit",
  review: "Reviewing the edit",
  confirm: "Confirming the fix",
};
const CHECK_STEPS = { check_before: "Checks before any edit", check: "Checks with the edit" };

/**
 * Only the `typed` flags overrule the review's settings. A variable doesn't, since the review may
 * have overruled it to keep the code from the provider that it names.
 */
export async function fix(
  cli: Cli,
  reference: string | undefined,
  flags: FixFlags,
  typed: FixFlags,
): Promise<void> {
  await refuseTrackedOutput(cli, flags);
  const useTempFolder = (folder: string): Disposable => redirectTempFiles(cli.env, folder);
  const { format } = flags;
  const output = flags.output === undefined ? undefined : resolve(cli.cwd, flags.output);
  const options = {
    ...typed,
    presentation: { format, output },
    ids: flags.id,
    modelDefaults: flags,
    useTempFolder,
  };
  const outcome = await watchRun(
    cli,
    flags,
    (engine, run) => engine.fix(reference, { ...options, ...run }),
    () => "Interrupted. No file was changed.",
    { ...STEPS, ...(flags.runChecks && CHECK_STEPS) },
  );
  if (outcome) await deliverFix(cli, outcome, flags);
}

/** Prints the patch and the report, and sets the exit code. */
export async function deliverFix(cli: Cli, outcome: FixOutcome, flags: RunFlags): Promise<void> {
  await printFix(cli, outcome, flags);
  if (outcome.applyError) throw outcome.applyError;
  const { applied, status, passed } = outcome.report;
  if (applied && flags.format === "agent")
    say(
      cli,
      "next: run the review again, as you did before the fix. Only a review can pass the change.",
    );
  else if (applied) {
    say(cli, "The patch is applied to the working tree. Nothing was staged or committed.");
    say(cli, "Review again to see whether the change now passes.");
  }
  if (status !== "success") cli.exitCode = EXIT.incomplete;
  else cli.exitCode = passed ? EXIT.passed : EXIT.findings;
}

async function refuseTrackedOutput(cli: Cli, flags: FixFlags): Promise<void> {
  if (flags.output === undefined) return;
  const repository = await openEngine(cli, flags).findRepository();
  if (!(await repository?.tracks(resolve(cli.cwd, flags.output)))) return;
  throw new InputError(
    `Git tracks ${flags.output}, and --output would overwrite it. Name a new file for the patch, or pass --apply to fix the files in place.`,
  );
}

export function redirectTempFiles(env: NodeJS.ProcessEnv, folder: string): Disposable {
  const before = { TMPDIR: env.TMPDIR, TEMP: env.TEMP };
  Object.assign(env, { TMPDIR: folder, TEMP: folder });
  return {
    [Symbol.dispose]() {
      for (const [name, value] of Object.entries(before)) {
        if (value === undefined) delete env[name];
        else env[name] = value;
      }
    },
  };
}

async function printFix(
  cli: Cli,
  { report, patch }: FixOutcome,
  { format, output }: FixFlags,
): Promise<void> {
  const text = decodeText(patch);
  if (findSecrets(text).some(({ confidence }) => confidence !== "possible")) {
    warn(
      cli,
      "The patch shows a credential from your files, since it could not apply otherwise. Keep it out of logs.",
    );
  }
  if (format === "json") {
    const patchEncoding = isUtf8(patch) ? "utf8" : "base64";
    const json = renderJson({ ...report, patch: patch.toString(patchEncoding), patchEncoding });
    return writeOutput(cli, json, output);
  }
  const screen = { color: takesColor(cli, cli.stderr), width: cli.stderr.columns };
  try {
    const toTerminal = output === undefined && cli.stdout.isTTY;
    await writeOutput(cli, toTerminal ? Buffer.from(renderPatch(text)) : patch, output);
  } finally {
    const shown = renderFixReport(
      report,
      format === "markdown" || format === "agent" ? format : "terminal",
      screen,
    );
    writeStderr(cli, `\n${shown}`);
  }
}
