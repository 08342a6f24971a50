import type { ModelDriver } from "@revtrace/core";
import pLimit from "p-limit";
import type { ReviewerOptions, ReviewSettings, StageModel } from "../shared/options.ts";
import { Budget } from "./budget.ts";
import { defaultDriver } from "./default-driver.ts";
import { ModelGateway } from "./gateway.ts";
import { computeTokenLimits, type TokenLimits } from "./token-limits.ts";

/** The models of one run. They share one concurrency limit and one budget. */
export interface ModelPool {
  main: ModelDriver;
  /** The main one under the name `main`, and the others by their stage. */
  drivers: [string, ModelDriver][];
  budget: Budget;
  /** Sized for the model with the smallest context window. */
  limits: TokenLimits;
  gatewayFor(stage: string): ModelGateway;
}

export function createModelPool(
  options: StageModel & Pick<ReviewerOptions, "stageModels" | "workspace" | "settingNames">,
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

  // The calling agent's tokens are neither counted nor paid for here.
  const budget = main.driver.relayed
    ? new Budget({ maxTokens: Infinity }, [])
    : new Budget(settings, all, options.settingNames);
  const shared = {
    budget,
    slots: pLimit(settings.concurrency),
    timeoutMs: settings.timeoutMs,
    settingNames: options.settingNames,
    signal,
  };
  const mainGateway = new ModelGateway(main, shared);
  const gateways = new Map(
    others.map(([stage, chosen]) => [stage, new ModelGateway(chosen, shared)]),
  );
  const withTools = options.workspace !== undefined && all.some((driver) => driver.takesTools);
  const limits = all
    .map((driver) => computeTokenLimits(driver, withTools))
    .reduce((least, next) => (next.maxDiffTokens < least.maxDiffTokens ? next : least));
  return {
    main: main.driver,
    drivers,
    budget,
    limits,
    gatewayFor: (stage) => gateways.get(stage) ?? mainGateway,
  };
}
