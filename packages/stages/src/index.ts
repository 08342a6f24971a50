export { createFixer, type Fixer, type FixerOptions, type FixOptions } from "./fix/fixer.ts";
export { ChangeInput, type ReviewerOptions, ReviewSettings, type StageModel } from "./options.ts";
export { createReviewer, type Reviewer, type ReviewOptions } from "./reviewer.ts";
export { matchPaths } from "./rules.ts";
