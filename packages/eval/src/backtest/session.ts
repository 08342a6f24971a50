import { join } from "node:path";
import { InputError } from "@revtrace/core";
import { phrase, setting } from "@revtrace/core/internal";
import type { SettingOptions } from "@revtrace/engine";
import { findStateFolder, type Setup } from "@revtrace/engine/internal";
import { connectModel, type ModelChoice } from "@revtrace/models";
import { type AskAloneOptions, chooseConcurrency } from "@revtrace/stages/internal";
import type { Repository } from "@revtrace/workspace";
import type { AgentWork } from "../agent.ts";
import {
  type Configurations,
  chooseJudge,
  connectJudge,
  nameProvider,
  resolveConfigurations,
} from "../configurations.ts";
import { openWithoutWorkingTree } from "../past-change.ts";
import { openLedger } from "./budget.ts";
import type { Ledger } from "./ledger.ts";
import { requireRepository } from "./mine/dry-run.ts";
import type { BacktestOptions } from "./options.ts";
import type { Parts } from "./parts.ts";

/** The input of a backtest, checked. */
export interface Prepared extends Pick<Configurations, "configurations" | "warnings"> {
  setup: Setup;
  /** As the user has it, for mining. */
  clone: Repository;
  /** Without its working tree, for all that a model sees. */
  repository: Repository;
  /** Where its state is kept, apart from the user's runs and cache. */
  folder: string;
  judge: AskAloneOptions & { choice: ModelChoice };
  /** The paths that either configuration keeps from a model. */
  ignore: string[];
  ledger: Ledger;
  /** How many rounds may run at once. */
  lanes: number;
  signal: AbortSignal;
}

export interface Session extends Prepared {
  agent: AgentWork;
  parts: Parts;
}

/** A review seldom has more than two calls in flight. */
const CALLS_IN_A_LANE = 2;

/** Finds whatever can be wrong with the settings, before the first call is paid for. */
export async function prepare(setup: Setup, options: BacktestOptions): Promise<Prepared> {
  const { settings, versus, signal = new AbortController().signal } = options;
  const clone = await requireRepository(setup);
  const today = await clone.headCommit();
  const chosen = await resolveConfigurations(
    setup,
    withoutBudget(settings),
    versus && withoutBudget(versus),
    today === undefined ? undefined : clone.workspaceAt({ base: today, head: today }),
  );
  const [{ model }] = chosen.configurations;
  const choice = chooseJudge(options, model, setup) ?? chooseOwnJudge(model);
  const judge = { ...(await connectJudge(setup, choice, chosen)), choice };
  const reviewers = chosen.configurations.flatMap(({ model, stageModels }) =>
    [model, ...Object.values(stageModels)].filter((each) => typeof each === "object"),
  );
  const connections = await Promise.all(reviewers.map((each) => connectModel(each, setup.env)));
  const drivers = [judge, ...connections].map(({ driver }) => driver);

  const calls = Math.min(...drivers.map((driver) => chooseConcurrency(judge.settings, driver)));
  // The parts of a task that waits for the calling agent must not overlap.
  const lanes = drivers.some(({ relayed }) => relayed) ? 1 : Math.ceil(calls / CALLS_IN_A_LANE);
  for (const configuration of chosen.configurations) {
    if (lanes > 1) configuration.settings.concurrency = Math.floor(calls / lanes);
    // These are taken from each change's base revision.
    if (configuration.configFile === null)
      Object.assign(configuration.rules, { instructions: [], lenses: [] });
  }
  const { ledger, warnings } = openLedger(setup, { ...settings, ...versus }, chosen, drivers);
  return {
    ...{ setup, clone, judge, ledger, lanes, signal },
    configurations: chosen.configurations,
    warnings: [...chosen.warnings, ...warnings],
    repository: await openWithoutWorkingTree(clone),
    folder: join(findStateFolder(setup, clone), "backtests"),
    ignore: chosen.configurations.flatMap(({ rules }) => rules.ignore),
  };
}

function withoutBudget({ maxCost: _, maxTokens: __, ...others }: SettingOptions): SettingOptions {
  return others;
}

function chooseOwnJudge(model: Prepared["configurations"][0]["model"]): ModelChoice {
  if (typeof model === "object" && model.provider !== "mock") return model;
  throw new InputError(
    `A backtest needs a model to label bugs and judge findings, and provider ${nameProvider(model)} has none.`,
    { remedy: phrase`Pass ${setting.judgeProvider}.` },
  );
}
