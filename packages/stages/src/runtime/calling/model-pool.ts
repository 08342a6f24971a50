import type { ModelDriver } from "@revtrace/core";
import pLimit, { type LimitFunction } from "p-limit";
import {
  chooseConcurrency,
  type ReviewerOptions,
  type ReviewSettings,
  type StageModel,
} from "../../shared/options.ts";
import { Budget } from "../budget/budget.ts";
import { expectedUsage, toSpending } from "../budget/spending.ts";
import { computeTokenLimits, type TokenLimits } from "../budget/token-limits.ts";
import { defaultDriver } from "./default-driver.ts";
import { checkFallback, Fallbacks } from "./fallback.ts";
import { ModelGateway } from "./gateway.ts";

/** The models of one run. They share one budget, and one concurrency limit unless some are local. */
export interface ModelPool {
  main: ModelDriver;
  /** The main one under the name `main`, and the others by their stage. */
  drivers: [string, ModelDriver][];
  /** Not among the `drivers`: naming one changes neither the prompts nor what the cache reuses. */
  fallbacks: Fallbacks;
  budget: Budget;
  /** The most calls that can be in flight to the `drivers`. */
  concurrency: number;
  /** Sized for the model with the smallest context window. */
  limits: TokenLimits;
  gatewayFor(stage: string): ModelGateway;
  /** Why the budget can't pay the main model to read this many more tokens, if it can't. */
  findShortfall(inputTokens: number): string | undefined;
}

export function createModelPool(
  options: StageModel &
    Pick<ReviewerOptions, "stageModels" | "fallbackModels" | "workspace" | "settingNames">,
  settings: ReviewSettings,
  signal: AbortSignal | undefined,
): ModelPool {
  const withDriver = ({ model, driver = defaultDriver(model) }: StageModel) => ({ model, driver });
  const main = withDriver(options);
  const others = Object.entries(options.stageModels ?? {}).map(
    ([stage, chosen]) => [stage, withDriver(chosen)] as const,
  );
  const drivers = [["main", main] as const, ...others].map(
    ([name, { driver }]): [string, ModelDriver] => [name, driver],
  );
  const all = drivers.map(([, driver]) => driver);
  const spares = (options.fallbackModels ?? []).map(withDriver);
  if (!main.driver.standIn) for (const { driver } of spares) checkFallback(driver);

  // The calling agent's tokens are neither counted nor paid for here.
  const budget = main.driver.relayed
    ? new Budget({ maxTokens: Infinity }, [])
    : new Budget(settings, [...all, ...spares.map(({ driver }) => driver)], options.settingNames);
  const shared = {
    budget,
    timeoutMs: settings.timeoutMs,
    settingNames: options.settingNames,
    signal,
  };
  const slotsBySize = new Map<number, LimitFunction>();
  const open = (chosen: typeof main): ModelGateway => {
    const at = spares.indexOf(chosen);
    const successors = spares.slice(at + 1).map(({ driver }) => driver);
    const size = chooseConcurrency(settings, chosen.driver);
    const slots = slotsBySize.get(size) ?? pLimit(size);
    slotsBySize.set(size, slots);
    return new ModelGateway(chosen, { ...shared, slots }, { isFallback: at >= 0, successors });
  };
  const mainGateway = open(main);
  const gateways = new Map(others.map(([stage, chosen]) => [stage, open(chosen)]));
  const withTools = options.workspace !== undefined && all.some((driver) => driver.takesTools);
  const limits = all
    .map((driver) => computeTokenLimits(driver, withTools))
    .reduce((least, next) => (next.maxDiffTokens < least.maxDiffTokens ? next : least));
  return {
    main: main.driver,
    drivers,
    fallbacks: new Fallbacks(spares.map(open), options.settingNames),
    budget,
    concurrency: Math.max(...all.map((driver) => chooseConcurrency(settings, driver))),
    limits,
    gatewayFor: (stage) => gateways.get(stage) ?? mainGateway,
    findShortfall: (tokens) => budget.shortfall(toSpending(expectedUsage(tokens), main.driver)),
  };
}
