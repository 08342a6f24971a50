export { ChangeInput, type ReviewerOptions, ReviewSettings, type StageModel } from "./options.ts";
export { createReviewer, type Reviewer, type ReviewOptions } from "./reviewer.ts";
