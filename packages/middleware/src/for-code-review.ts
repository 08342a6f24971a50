import type { PRReviewETraceStore } from "@revtrace/etrace-cache";
import { type AgentMiddleware, toolCallLimitMiddleware } from "langchain";
import { type ETraceMiddleware, etraceMiddleware } from "./etrace.ts";
import { type CodeReviewOptions, resolveOptions } from "./options.ts";
import { promptCachingMiddleware } from "./prompt-caching.ts";
import { computeNudgePoint, toolGuidanceMiddleware } from "./tool-guidance.ts";

/** The middleware of a reviewing agent: `createAgent({ middleware: for_code_review(store) })`. */
export function forCodeReview<Response>(
  input: PRReviewETraceStore | CodeReviewOptions<Response> = {},
): [ETraceMiddleware, ...AgentMiddleware[]] {
  const options = resolveOptions(input);
  const { codeReviewMode = true, maxToolCalls = 50, promptCaching = false } = options;
  const toolRules = codeReviewMode
    ? [toolCallLimitMiddleware({ runLimit: maxToolCalls }), toolGuidanceMiddleware(maxToolCalls)]
    : [];
  const ttl = typeof promptCaching === "object" ? promptCaching.ttl : "5m";
  return [
    etraceMiddleware(options, codeReviewMode ? computeNudgePoint(maxToolCalls) : undefined),
    ...toolRules,
    ...(promptCaching ? promptCachingMiddleware(ttl) : []),
  ];
}
