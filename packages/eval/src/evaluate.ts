import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { InputError, type Usage } from "@revtrace/core";
import { formatCount, phrase, setting } from "@revtrace/core/internal";
import type { EngineOptions, SettingOptions } from "@revtrace/engine";
import {
  createSetup,
  describeModel,
  describeSettings,
  findAgentName,
  findStateFolder,
  locateRepository,
  type Setup,
  type Task,
} from "@revtrace/engine/internal";
import { withAgent } from "./agent.ts";
import { type Case, selected, unreachableLabelWarnings } from "./cases/cases.ts";
import { casesFromClones } from "./cases/clones.ts";
import { readLabels } from "./cases/read-labels.ts";
import { casesFromSuite, readSuite } from "./cases/suite.ts";
import {
  chooseJudge,
  connectJudge,
  type JudgeOptions,
  resolveConfigurations,
} from "./configurations.ts";
import { type Estimate, estimateUsage } from "./estimate.ts";
import type { Evaluation } from "./result.ts";
import { runTrials } from "./run-trials.ts";
import { summarizeTrials } from "./scoring/evaluation.ts";
import { Judge } from "./scoring/judge.ts";
import { totalUsage } from "./scoring/score.ts";

export interface EvalOptions extends JudgeOptions {
  /** Configuration A. */
  settings: SettingOptions;
  /** Configuration B: A, with these laid over it. */
  versus?: SettingOptions | undefined;
  /** Labelled changes as JSON Lines, in place of the built-in suite. */
  labels?: string | undefined;
  /** A folder with a clone of each repository that `labels` names. By default, this repository. */
  clones?: string | undefined;
  /** Only the changes with one of these in their name. */
  only?: string[] | undefined;
  /** Only for a bundle, which must carry its own copy of the suite. */
  suiteFolder?: string | undefined;
  /** Once reviews have begun, an abort resolves to an incomplete evaluation of what was done. */
  signal?: AbortSignal | undefined;
  /** From the command line, which starts the evaluation again with each of the calling agent's replies. */
  task?: Task | undefined;
}

const UNMEASURED =
  "The calling agent's tokens and cost are unknown, and the times leave out its work.";

/** Reviews each labelled change with each configuration, and scores the findings. */
export async function evaluate(engine: EngineOptions, options: EvalOptions): Promise<Evaluation> {
  const setup = createSetup(engine);
  await using input = await readInput(setup, options);
  const { configurations, cases, warnings, signal } = input;

  // Whatever can be wrong with the input is found before the first call is paid for.
  const [{ model }] = configurations;
  const judgeModel = chooseJudge(options, model, setup);
  const aboutModels = configurations.flatMap((each) =>
    describeSettings(setup, { ...each, checks: null }).map((line) => `[${each.name}] ${line}`),
  );
  if (judgeModel) aboutModels.push(`[judge] ${describeModel(setup, judgeModel)}`);
  await estimateUsage(setup, cases.slice(0, 1), configurations, signal);
  const connection = judgeModel && (await connectJudge(setup, judgeModel, input));
  if (configurations.some(findAgentName)) warnings.push(UNMEASURED);

  setup.say(`Evaluating ${formatCount(cases.length, "change")}. The limits apply to each review.`);
  for (const line of aboutModels) setup.say(line);
  const models = [...configurations.map((each) => each.model), judgeModel ?? ("none" as const)];
  const judgeUsages: Usage[] = [];
  // The suite's repository lasts only as long as this process.
  const here = await locateRepository(setup);
  const findFolder = options.labels ? () => join(findStateFolder(setup, here), "tasks") : undefined;
  const changes = await withAgent(setup, { task: options.task, models }, (agent) => {
    const relay = agent.relayTo(judgeModel ?? "none");
    const judge = connection && new Judge({ ...connection, signal, relay });
    return runTrials(cases, configurations, {
      setup,
      judge,
      judgeUsages,
      agent,
      findFolder,
      signal,
    });
  });
  return summarizeTrials({
    labelsFile: options.labels ?? null,
    judge: judgeModel ? { model: judgeModel, usage: totalUsage(judgeUsages) } : null,
    warnings,
    configurations,
    changes,
  });
}

/** Checks the input and estimates what `evaluate` would cost. It calls no model. */
export async function estimate(engine: EngineOptions, options: EvalOptions): Promise<Estimate> {
  const setup = createSetup(engine);
  await using input = await readInput(setup, options);
  return await estimateUsage(setup, input.cases, input.configurations, input.signal);
}

/** Disposing of the result removes the suite's temporary repository. */
async function readInput(setup: Setup, options: EvalOptions) {
  const { settings, versus, signal = new AbortController().signal } = options;
  const chosen = await resolveConfigurations(setup, settings, versus);
  const { warnings } = chosen;
  const scratch = await mkdtemp(join(tmpdir(), "revtrace-eval-"));
  const remove = (): Promise<void> => rm(scratch, { recursive: true, force: true });
  try {
    const cases = await readCases(setup, { ...options, signal }, scratch);
    warnings.push(...unreachableLabelWarnings(cases));
    for (const warning of warnings) setup.warn(warning);
    return { ...chosen, cases, signal, [Symbol.asyncDispose]: remove };
  } catch (error) {
    await remove();
    throw error;
  }
}

async function readCases(
  setup: Setup,
  options: EvalOptions & { signal: AbortSignal },
  scratch: string,
): Promise<Case[]> {
  const { labels, clones, only = [], suiteFolder, signal } = options;
  if (labels === undefined && clones === undefined) {
    return casesFromSuite(selected(await readSuite(suiteFolder), only), scratch, setup);
  }
  const folder = clones ?? (await locateRepository(setup))?.root;
  if (labels === undefined || folder === undefined) {
    throw new InputError(
      phrase`${setting.labels} and ${setting.clones} go together: a JSON Lines file, and a folder with a clone of each repository that it names, as <owner>+<name>.`,
    );
  }
  const rows = selected(await readLabels(labels, setup.cwd), only);
  return casesFromClones(rows, folder, setup, signal);
}
