export { renderSkeletonHint } from "@revtrace/etrace-cache";
export { type ETraceMiddleware, PRReviewETraceMiddleware } from "./etrace.ts";
export { forCodeReview, forCodeReview as for_code_review } from "./for-code-review.ts";
export { type CodeReviewOptions, type ETraceOptions, ReviewContext } from "./options.ts";
