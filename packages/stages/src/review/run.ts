import type { LangGraphRunnableConfig } from "@langchain/langgraph";
import {
  type Analyzer,
  type CheckRunner,
  type ContextSource,
  ModelError,
  type SettingNames,
  type StageKey,
  type Workspace,
  wordError,
} from "@revtrace/core";
import type { Failure, Relay } from "@revtrace/core/internal";
import type { RunMasker } from "../change/mask-run.ts";
import type { Cache } from "../reuse/cache.ts";
import type { Ask } from "../runtime/ask.ts";
import { BudgetError } from "../runtime/budget/budget.ts";
import type { ModelPool } from "../runtime/calling/model-pool.ts";
import type { RunLog } from "../runtime/logs/run-log.ts";
import type { ChangeInput, ReviewSettings } from "../shared/options.ts";
import type { Rules } from "../shared/rules.ts";

/** What the reviewer's options give. It is the same for all of that reviewer's runs. */
export interface Services {
  readonly settings: ReviewSettings;
  readonly rules: Rules;
  readonly analyzers: readonly Analyzer[];
  readonly checks: CheckRunner | undefined;
  readonly workspace: Workspace | undefined;
  readonly context: ContextSource | undefined;
  /** Set when a model was meant to be there and is not: how to set one up. */
  readonly missingModelAdvice: string | undefined;
}

/** What belongs to one review or fix, and can't go in its state, which observers see and artifacts keep. */
export interface ActiveRun {
  /** The input, with its secrets not yet masked. */
  readonly change: ChangeInput;
  /** Knows the values of this run's secrets. */
  readonly masker: RunMasker;
  /** With this run's budget. Undefined when only the analyzers read the change. */
  readonly models: ModelPool | undefined;
  readonly cache: Cache | undefined;
  readonly runLog: RunLog;
  /** Set when the calling agent is the model. */
  readonly relay?: Relay | undefined;
  readonly settingNames: SettingNames | undefined;
  readonly signal?: AbortSignal | undefined;
}

/** What a graph is invoked with beside its state, as LangGraph's `context`. */
export type Resources = { services: Services; run: ActiveRun };

export interface StageTools extends Resources {
  ask: Ask;
  /** `toFailure`, for this stage of this unit. */
  fail(error: unknown): Failure;
}

export type StageBody<State> = (
  state: State,
  tools: StageTools,
) => Partial<State> | Promise<Partial<State>>;

export type Config = LangGraphRunnableConfig;

export function getResources(config: Config): Resources {
  return config.context as Resources;
}

export function startState({ runLog, change }: ActiveRun): { runId: string; diffChars: number } {
  return { runId: runLog.runId, diffChars: change.diff.length };
}

/** For invoking a unit's graph, so that its spans tell which unit they are of. */
export function forUnit(index: number, config: Config): Config {
  return { ...config, metadata: { ...config.metadata, fanOutIndex: index } };
}

/** For the stages that only run when there is a model. */
export function requireModels({ models }: ActiveRun): ModelPool {
  if (!models) throw new Error("A review with no model has no units.");
  return models;
}

/** Turns an error into data, so that the rest of the review goes on. An abort still ends it. */
export function toFailure(error: unknown, key: StageKey, run: ActiveRun): Failure {
  run.signal?.throwIfAborted();
  const cause = error instanceof BudgetError ? "budget" : "error";
  const message = run.masker.mask(wordError(error, run.settingNames));
  const blames = error instanceof ModelError && error.blames;
  return { ...key, cause, message, ...(blames && { blames }) };
}
