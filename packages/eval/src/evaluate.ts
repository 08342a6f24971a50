import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { InputError } from "@revtrace/core";
import { connectModel } from "@revtrace/models";
import { renderJson } from "@revtrace/report";
import { describeModel, describeSettings } from "@revtrace/engine/internal";
import type { SettingOptions } from "@revtrace/engine/internal";
import { counted } from "@revtrace/engine/internal";
import { type Block, renderMarkdown, renderForTerminal } from "./render/blocks.ts";
import { type Case, selected, unreachableLabelWarnings } from "./cases/cases.ts";
import { casesFromClones } from "./cases/clones.ts";
import { chooseJudge, resolveConfigurations, type JudgeFlags } from "./configurations.ts";
import { describeEvaluation } from "./render/describe.ts";
import { describeEstimate, estimateUsage } from "./estimate.ts";
import { summarizeTrials } from "./scoring/evaluation.ts";
import { Judge } from "./scoring/judge.ts";
import { readLabels } from "./cases/read-labels.ts";
import { runTrials } from "./run-trials.ts";
import { casesFromSuite, readSuite } from "./cases/suite.ts";

export interface EvalFlags extends SettingOptions, JudgeFlags, OutputOptions {
  labels?: string;
  clones?: string;
  only?: string[];
  dryRun?: boolean;
}

/** The build copies the suite next to the bundle. */
const SUITE_FOLDER = join(import.meta.dirname, "eval-suite");

/** `second` holds the flags after `vs`. An interrupted evaluation still prints what it has. */
export async function evaluate(first: EvalFlags, second?: EvalFlags): Promise<void> {
  using stop = listenForStop("The evaluation was interrupted.");
  const scratch = await mkdtemp(join(tmpdir(), "revtrace-eval-"));
  try {
    process.exitCode = await carryOut(first, second, scratch, stop.signal);
  } catch (error) {
    if (stop.stoppedBy) say("Interrupted.");
    else if (error instanceof InputError) sayProblems(error);
    else throw error;
    process.exitCode = EXIT.inputError;
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
  if (stop.stoppedBy) process.exitCode = exitCodeAfter(stop.stoppedBy);
}

/** Each on its own line, since a cure may be a command to copy. */
function sayProblems({ message }: InputError): void {
  for (const problem of message.split("\n")) say(`error: ${problem}`);
}

async function carryOut(
  first: EvalFlags,
  second: EvalFlags | undefined,
  scratch: string,
  signal: AbortSignal,
): Promise<number> {
  const { env } = process;
  const flags = { ...first, ...second, only: [...(first.only ?? []), ...(second?.only ?? [])] };
  const { configurations, warnings } = await resolveConfigurations(first, second, env);
  const cases = await readCases(flags, scratch, signal);
  warnings.push(...unreachableLabelWarnings(cases));
  for (const warning of warnings) warn(warning);

  if (flags.dryRun) {
    await print(await estimateUsage(cases, configurations, signal), describeEstimate, flags);
    return EXIT.passed;
  }

  // Whatever can be wrong with the input is found before the first call is paid for.
  const [{ model, settings }] = configurations;
  const judgeModel = chooseJudge(flags, model, env);
  const modelLines = configurations.flatMap((each) =>
    describeSettings({ ...each, checks: null }, env).map((line) => `[${each.name}] ${line}`),
  );
  if (judgeModel) modelLines.push(`[judge] ${describeModel(judgeModel, env)}`);
  await estimateUsage(cases.slice(0, 1), configurations, signal);
  const judge =
    judgeModel && new Judge(await connectModel(judgeModel, env), { ...settings, signal });

  say(`Evaluating ${counted(cases.length, "change")}. The limits apply to each review.`);
  for (const line of modelLines) say(line);
  const changes = await runTrials(cases, configurations, { judge, signal });
  const evaluation = summarizeTrials({
    labelsFile: flags.labels ?? null,
    judge: judgeModel && judge ? { model: judgeModel, usage: judge.usage } : null,
    warnings,
    configurations,
    changes,
  });
  await print(evaluation, describeEvaluation, flags);
  return evaluation.status === "complete" ? EXIT.passed : EXIT.incomplete;
}

async function readCases(
  { labels, clones, only = [] }: EvalFlags,
  scratch: string,
  signal: AbortSignal,
): Promise<Case[]> {
  if (labels === undefined && clones === undefined) {
    return casesFromSuite(selected(await readSuite(SUITE_FOLDER), only), scratch);
  }
  if (labels === undefined || clones === undefined) {
    throw new InputError(
      "--labels and --clones go together: a JSON Lines file, and a folder with a clone of each repository that it names, as <owner>+<name>.",
    );
  }
  return casesFromClones(selected(await readLabels(labels), only), clones, signal);
}

function print<T extends object>(
  value: T,
  describe: (value: T) => Block[],
  options: OutputOptions,
): Promise<void> {
  const { format, ...screen } = outputSettings(options);
  if (format === "json") return writeOutput(renderJson(value), options.output);
  const blocks = describe(value);
  const text = format === "terminal" ? renderForTerminal(blocks, screen) : renderMarkdown(blocks);
  return writeOutput(text, options.output);
}
