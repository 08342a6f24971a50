import { AIMessage, type BaseMessage } from "@langchain/core/messages";
import { Review } from "@revtrace/etrace-cache";
import { isFailure, type ToolUse } from "./messages.ts";

const CUT_SHORT = new Set([
  "length",
  "max_tokens",
  "context_exceeded",
  "content_filter",
  "refusal",
  "error",
]);
const PATH_ARGUMENT = /^(?:(?:file_?|relative_?)?path|file_?name|file)s?$/i;

/** A reply that was cut off can still happen to parse. */
export function wasCutShort(messages: readonly BaseMessage[]): boolean {
  // After a reply by tool call, LangChain adds a message of its own that has no metadata.
  const reasons = messages.filter(AIMessage.isInstance).flatMap(({ response_metadata: meta }) => {
    const reason = meta.normalized_finish_reason ?? meta.finish_reason ?? meta.stop_reason;
    return typeof reason === "string" ? [reason.toLowerCase()] : [];
  });
  return CUT_SHORT.has(reasons.at(-1) ?? "");
}

/** How LangChain's limit answers a call that it blocks, whoever set that limit. */
export function wasOverBudget({ result }: ToolUse): boolean {
  return result.status === "error" && result.text.startsWith("Tool call limit exceeded");
}

/** The paths that the successful tool calls were given. */
export function filesRead(uses: readonly ToolUse[]): string[] {
  return uses
    .filter((use) => !isFailure(use))
    .flatMap(({ call }) => Object.entries(call.args))
    .filter(([name]) => PATH_ARGUMENT.test(name))
    .flatMap(([, value]) => value)
    .filter((path) => typeof path === "string");
}

/**
 * The response as a review, if it has that shape and no other list or object that could hold more
 * findings. Its other fields, such as a verdict, go into the summary.
 */
export function reviewOf(response: unknown): Review | undefined {
  const parsed = Review.loose().safeParse(response);
  if (!parsed.success) return undefined;
  const { summary, findings, patterns, ...rest } = parsed.data;
  const others = Object.entries(rest).filter(([, value]) => value !== null && value !== undefined);
  if (others.some(([, value]) => typeof value === "object")) return undefined;
  const lines = others.map(([name, value]) => `${name}: ${value}`);
  return { summary: [...lines, summary ?? ""].join("\n").trim(), findings, patterns };
}
