import { type ModelDriver, wordProblem } from "@revtrace/core";
import { formatCount, phrase, setting } from "@revtrace/core/internal";
import type { SettingOptions } from "@revtrace/engine";
import type { Setup } from "@revtrace/engine/internal";
import {
  DEFAULT_MAX_COST_USD,
  DEFAULT_MAX_TOKENS_WHEN_UNPRICED,
  expectedUsage,
} from "@revtrace/stages/internal";
import type { Configurations } from "../configurations.ts";
import { Ledger } from "./ledger.ts";

/** By default, a backtest may spend as much as this many reviews may. */
const REVIEWS_IN_A_BUDGET = 5;

/** The options limit the whole backtest, and the config each review, as it would a real one. */
export function openLedger(
  { settingNames }: Setup,
  { maxCost, maxTokens }: SettingOptions,
  { configurations }: Configurations,
  drivers: readonly ModelDriver[],
): { ledger: Ledger; warnings: string[] } {
  const paid = drivers.filter(({ relayed }) => !relayed);
  const unpriced = paid.filter((driver) => driver.price(expectedUsage(1)) === null);
  const usualTokens = unpriced.length > 0 ? DEFAULT_MAX_TOKENS_WHEN_UNPRICED : Infinity;
  const limit = {
    costUsd:
      unpriced.length < paid.length
        ? (maxCost ?? REVIEWS_IN_A_BUDGET * DEFAULT_MAX_COST_USD)
        : Infinity,
    tokens: paid.length > 0 ? (maxTokens ?? REVIEWS_IN_A_BUDGET * usualTokens) : Infinity,
  };
  const all = configurations.map(({ settings }) => settings);
  const tokens = limit.tokens === Infinity ? Infinity : DEFAULT_MAX_TOKENS_WHEN_UNPRICED;
  const costUsd = limit.costUsd === Infinity ? Infinity : DEFAULT_MAX_COST_USD;
  const forEachPart = {
    costUsd: Math.max(...all.map((each) => each.maxCostUsd ?? costUsd)),
    tokens: Math.max(...all.map((each) => each.maxTokens ?? tokens)),
  };

  const warnings = paid.flatMap(({ priceCaveat }) => priceCaveat ?? []);
  if (maxCost !== undefined && unpriced.length > 0) {
    const cap = phrase`A model's price is unknown, so ${setting.maxCostUsd} can't apply to it. The backtest is capped at ${formatCount(limit.tokens, "token")}; set that with ${setting.maxTokens}.`;
    warnings.push(wordProblem(cap, settingNames));
  }
  return { ledger: new Ledger(limit, forEachPart), warnings: [...new Set(warnings)] };
}
