export { ChangeInput, type ReviewerOptions, ReviewSettings } from "./options.ts";
export { createReviewer, type Reviewer, type ReviewOptions } from "./reviewer.ts";
