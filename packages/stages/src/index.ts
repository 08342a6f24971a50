export { createFixer, type Fixer, type FixerOptions, type FixOptions } from "./fix/fixer.ts";
export { createReviewer, type Reviewer, type ReviewOptions } from "./review/reviewer.ts";
export {
  ChangeInput,
  type ReviewerOptions,
  ReviewSettings,
  type StageModel,
} from "./shared/options.ts";
