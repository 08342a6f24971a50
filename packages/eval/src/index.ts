export { BacktestPlan, type PlanOptions, planBacktest } from "./backtest/mine/dry-run.ts";
export { renderBacktestPlan } from "./backtest/mine/render-plan.ts";
export type { HistoryWindow } from "./backtest/mine/window.ts";
export { Estimate } from "./estimate.ts";
export { type EvalOptions, estimate, evaluate } from "./evaluate.ts";
export { renderEvaluation } from "./render/render.ts";
export { type HitRates, renderHitRates } from "./replay/hit-rates.ts";
export { type SimulateOptions, simulateCache } from "./replay/simulate.ts";
export { Evaluation } from "./result.ts";
