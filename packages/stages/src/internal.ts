export { maskFiles } from "./change/mask-files.ts";
export { renderFile } from "./change/render-diff.ts";
export { MODEL_STAGES } from "./lenses/lenses.ts";
export { blocks } from "./review/outcome/status.ts";
export { type Trial, tryModel } from "./review/trial.ts";
export { type AskAloneOptions, askAlone, type LoneQuestion } from "./runtime/ask-alone.ts";
export {
  type Charged,
  DEFAULT_MAX_COST_USD,
  DEFAULT_MAX_TOKENS_WHEN_UNPRICED,
} from "./runtime/budget/budget.ts";
export { expectedUsage } from "./runtime/budget/spending.ts";
export { checkFallback } from "./runtime/calling/fallback.ts";
export { chooseConcurrency } from "./shared/options.ts";
export { countTokens } from "./shared/tokens.ts";
