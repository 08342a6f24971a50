import type { AgentMiddleware } from "langchain";
import { type ETraceMiddleware, etraceMiddleware } from "./etrace.ts";
import { type CodeReviewOptions, resolveOptions, type Store } from "./options.ts";
import { promptCachingMiddleware } from "./prompt-caching.ts";
import { computeNudgePoint, toolGuidanceMiddleware } from "./tool-guidance.ts";

/** The middleware of a reviewing agent: `createAgent({ middleware: for_code_review(store) })`. */
export function forCodeReview<Response>(
  input: Store | CodeReviewOptions<Response> = {},
): [ETraceMiddleware, ...AgentMiddleware[]] {
  const options = resolveOptions(input);
  const { codeReviewMode = true, maxToolCalls = 50, promptCaching = false } = options;
  const toolRules = codeReviewMode ? [toolGuidanceMiddleware(maxToolCalls)] : [];
  const ttl = typeof promptCaching === "object" ? promptCaching.ttl : "5m";
  return [
    etraceMiddleware(options, codeReviewMode ? computeNudgePoint(maxToolCalls) : undefined),
    ...toolRules,
    ...(promptCaching ? promptCachingMiddleware(ttl) : []),
  ];
}
