import { resolve } from "node:path";
import { InputError } from "@revtrace/core";
import { formatCount } from "@revtrace/core/internal";
import type { ChangeSource, ReviewOutcome, SettingOptions } from "@revtrace/engine";
import { formatCommand } from "@revtrace/engine/internal";
import { renderPlan } from "@revtrace/report";
import { openEngine, type Started } from "../engine.ts";
import { chooseExitCode, EXIT } from "../exit-code.ts";
import { FLAG_NAMES } from "../flag-names.ts";
import type { Cli } from "../io.ts";
import { chooseOutput, outputSettings, writeOutput } from "../output.ts";
import { say, warn } from "../stderr.ts";
import { chooseInPipeline, findPipeline, openJobState } from "./pipeline.ts";
import { printReport } from "./print-report.ts";
import { type ChangeFlags, chooseSource, namesItsChange } from "./source.ts";
import { type RunFlags, watchRun } from "./watch.ts";

/** The engine's settings have the flags' own names, so they are passed on as they are. */
interface ReviewFlags extends SettingOptions, ChangeFlags, RunFlags {
  paths?: string[];
  title?: string;
  allowIncomplete?: boolean;
  dryRun?: boolean;
}

export async function review(cli: Cli, flags: ReviewFlags): Promise<void> {
  const pipeline = namesItsChange(flags) ? undefined : findPipeline(cli.env);
  const source = pipeline ? chooseInPipeline(cli, pipeline, flags.post) : chooseSource(cli, flags);
  if (flags.dryRun) return printPlan(cli, source, flags);
  const { allowIncomplete, format } = flags;
  const output = flags.output === undefined ? undefined : resolve(cli.cwd, flags.output);
  const presentation = { allowIncomplete, format, output };
  const state = pipeline && (await openJobState(cli, pipeline, flags));
  const cache = state && { store: state.store };
  const outcome = await watchRun(
    cli,
    flags,
    (engine, run) => engine.review(source, { cache, ...flags, ...run, presentation }),
    (run) => describeStop(run, flags),
  );
  await state?.save();
  if (outcome) await deliver(cli, outcome, flags);
}

export async function resume(
  cli: Cli,
  reference: string | undefined,
  flags: RunFlags,
): Promise<void> {
  const outcome = await watchRun(
    cli,
    flags,
    (engine, run) => engine.resume(reference, run),
    (run) => describeStop(run, flags),
  );
  if (!outcome) return;
  await deliver(cli, outcome, { ...flags, ...chooseOutput(flags, outcome.presentation) });
}

async function printPlan(cli: Cli, source: ChangeSource, flags: ReviewFlags): Promise<void> {
  const { format: asked, ...screen } = outputSettings(cli, flags);
  // A plan is short already, and an agent shouldn't have to change its flags to get one.
  const format = asked === "agent" ? "markdown" : asked;
  if (format !== "terminal" && format !== "markdown" && format !== "json") {
    throw new InputError(`--dry-run has no ${format} format. Use terminal, markdown or json.`);
  }
  const plan = await openEngine(cli, flags).plan(source, { ...flags, quick: true });
  await writeOutput(cli, renderPlan(plan, format, screen), flags.output);
}

/** Prints the report, sets the exit code and, if asked, posts the review. */
export async function deliver(cli: Cli, outcome: ReviewOutcome, flags: RunFlags): Promise<void> {
  const { report, detail, presentation, post } = outcome;
  cli.exitCode = chooseExitCode(report, presentation.allowIncomplete);
  try {
    await printReport(cli, detail, flags);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    say(cli, `error: ${error.message}`);
    cli.exitCode = EXIT.inputError;
  }
  if (!post) return;

  const { outcome: ending, summaryUrl, written, warnings } = await post();
  for (const warning of warnings) warn(cli, warning);
  if (ending === "posted") {
    const comments = formatCount(written.comments, "new inline comment");
    if (written.answered) say(cli, `Answered in ${formatCount(written.answered, "thread")}.`);
    return say(cli, `Posted the summary and ${comments}: ${summaryUrl}`);
  }
  const canRetry = ending === "failed" && report.artifactPath !== null;
  const retry = canRetry
    ? ` To post it: ${formatCommand(`resume ${report.runId}`, flags, FLAG_NAMES)}`
    : "";
  say(cli, `error: The review was not posted.${retry}`);
  cli.exitCode ||= EXIT.incomplete;
}

function describeStop({ runId, stored }: Started, flags: RunFlags): string {
  return stored
    ? `Interrupted. To finish: ${formatCommand(`resume ${runId}`, flags, FLAG_NAMES)}`
    : "Interrupted.";
}
