import { join } from "node:path";
import { InputError } from "@revtrace/core";
import { phrase, setting } from "@revtrace/core/internal";
import type { SettingOptions } from "@revtrace/engine";
import { findStateFolder, locateRepository, type Setup } from "@revtrace/engine/internal";
import { connectModel, type ModelChoice } from "@revtrace/models";
import { type AskAloneOptions, chooseConcurrency } from "@revtrace/stages/internal";
import type { Repository } from "@revtrace/workspace";
import { openWithoutWorkingTree } from "@revtrace/workspace/internal";
import type { AgentWork } from "../agent.ts";
import {
  type Configurations,
  chooseJudge,
  connectJudge,
  nameProvider,
  resolveConfigurations,
} from "../configurations.ts";
import type { Configuration } from "../result.ts";
import { openLedger } from "./budget.ts";
import type { Ledger } from "./ledger.ts";
import type { PairReader } from "./mine/pair.ts";
import type { BacktestOptions } from "./options.ts";
import type { Parts } from "./parts.ts";

/** The input of a backtest or of its dry run, checked. */
export interface Input extends PairReader, Configurations {
  /** As the user has it, for mining. `repository` lacks its working tree, for all that a model sees. */
  clone: Repository;
  signal: AbortSignal;
}

export interface Prepared extends Omit<Input, "configurations" | "fallbackModels"> {
  /** None if the bugs are only labelled. */
  configurations: Configuration[];
  /** Where its state is kept, apart from the user's runs and cache. */
  folder: string;
  judge: AskAloneOptions & { choice: ModelChoice };
  ledger: Ledger;
  /** How many rounds may run at once. */
  lanes: number;
}

export interface Session extends Prepared {
  agent: AgentWork;
  parts: Parts;
}

/** A review seldom has more than two calls in flight. */
const CALLS_IN_A_LANE = 2;

/** `standIn` is the provider to take where none is set up. */
export async function readInput(
  setup: Setup,
  options: BacktestOptions,
  standIn?: string,
): Promise<Input> {
  const { settings, versus, signal = new AbortController().signal } = options;
  const clone = await locateRepository(setup);
  if (!clone) {
    throw new InputError(
      "A backtest reads a git repository's history, and this folder is in none.",
      {
        remedy: phrase`Name one with ${setting.repo}.`,
      },
    );
  }
  const today = await clone.headCommit();
  const chosen = await resolveConfigurations(
    setup,
    withoutBudget(settings),
    versus && withoutBudget(versus),
    today === undefined ? undefined : clone.workspaceAt({ base: today, head: today }),
    standIn,
  );
  for (const { configFile, rules } of chosen.configurations) {
    // These are taken from each change's base revision.
    if (configFile === null) Object.assign(rules, { instructions: [], lenses: [] });
  }
  return {
    ...{ setup, clone, signal, ...chosen },
    repository: await openWithoutWorkingTree(clone),
    configFile: settings.config,
    ignore: chosen.configurations.flatMap(({ rules }) => rules.ignore),
  };
}

/** Finds whatever can be wrong with the settings, before the first call is paid for. */
export async function prepare(setup: Setup, options: BacktestOptions): Promise<Prepared> {
  const input = await readInput(setup, options);
  const [{ model }] = input.configurations;
  const choice = chooseJudge(options, model, setup) ?? chooseOwnJudge(model);
  const judge = { ...(await connectJudge(setup, choice, input)), choice };
  const configurations = options.replay === false ? [] : input.configurations;
  const reviewers = configurations.flatMap(({ model, stageModels }) =>
    [model, ...Object.values(stageModels)].filter((each) => typeof each === "object"),
  );
  const connections = await Promise.all(reviewers.map((each) => connectModel(each, setup.env)));
  const drivers = [judge, ...connections].map(({ driver }) => driver);

  const calls = Math.min(...drivers.map((driver) => chooseConcurrency(judge.settings, driver)));
  // The parts of a task that waits for the calling agent must not overlap.
  const lanes = drivers.some(({ relayed }) => relayed) ? 1 : Math.ceil(calls / CALLS_IN_A_LANE);
  for (const { settings } of configurations) {
    if (lanes > 1) settings.concurrency = Math.floor(calls / lanes);
  }
  const limits = { ...options.settings, ...options.versus };
  const { ledger, warnings } = openLedger(setup, limits, input, drivers);
  return {
    ...{ ...input, configurations, judge, ledger, lanes },
    warnings: [...input.warnings, ...warnings],
    folder: join(findStateFolder(setup, input.clone), "backtests"),
  };
}

function withoutBudget({ maxCost: _, maxTokens: __, ...others }: SettingOptions): SettingOptions {
  return others;
}

function chooseOwnJudge(model: Configuration["model"]): ModelChoice {
  if (typeof model === "object" && model.provider !== "mock") return model;
  throw new InputError(
    `A backtest needs a model to label bugs and judge findings, and provider ${nameProvider(model)} has none.`,
    { remedy: phrase`Pass ${setting.judgeProvider}.` },
  );
}
