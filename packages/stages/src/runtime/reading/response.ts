import { AIMessage } from "@langchain/core/messages";
import { TokenUsage } from "@revtrace/core";
import type { Reply } from "./read-reply.ts";

/** By LangChain's normalised finish reason, or the raw one where a model gives only that. */
const ENDINGS: Record<string, Reply["ending"]> = {
  stop: "whole",
  end_turn: "whole",
  stop_sequence: "whole",
  eos: "whole",
  eos_token: "whole",
  complete: "whole",
  tool_call: "whole",
  tool_use: "whole",
  tool_calls: "whole",
  refusal: "refused",
  content_filter: "refused",
};

/** OpenAI marks what a model says on its way to the answer, which may be a draft of it. */
function readAnswer({ content, text }: AIMessage): string {
  if (typeof content === "string") return text;
  const answer = content.filter((block) => block.phase !== "commentary");
  return new AIMessage({ content: answer }).text;
}

export function toReply(message: AIMessage): Reply {
  const metadata: Record<string, unknown> = message.response_metadata;
  const reasons = [metadata.normalized_finish_reason, metadata.finish_reason, metadata.stop_reason]
    .filter((reason) => typeof reason === "string")
    .map((reason) => reason.toLowerCase());
  const [reason = "stop"] =
    reasons.length > 1 && reasons[0] === "other" ? reasons.slice(1) : reasons;
  const reply = { text: readAnswer(message), ending: ENDINGS[reason] ?? "cut_off" };
  const callsTools = message.tool_calls?.length || message.invalid_tool_calls?.length;
  return callsTools ? { ...reply, toolRequest: message.toDict() } : reply;
}

export function readUsage({ usage_metadata: usage }: AIMessage): TokenUsage | null {
  // No prompt is empty, so a zero is a server's way of saying that it didn't count.
  if (!usage?.input_tokens) return null;
  const counts = {
    inputTokens: usage.input_tokens,
    outputTokens: usage.output_tokens ?? 0,
    cachedTokens: usage.input_token_details?.cache_read ?? null,
    cacheWriteTokens: usage.input_token_details?.cache_creation ?? null,
  };
  return TokenUsage.safeParse(counts).data ?? null;
}

/** No server keeps less of a prompt than this; a lower count is a placeholder, not a window. */
const SMALLEST_WINDOW = 250;
/** Our estimate has not been seen to run this far above a real tokenizer's count. */
const LEAST_CREDIBLE_SHARE = 0.7;
const LEAST_MISSING_TOKENS = 1000;

export function isPlaceholder(usage: TokenUsage, sentTokens: number): boolean {
  return (
    usage.inputTokens < SMALLEST_WINDOW && sentTokens - usage.inputTokens >= LEAST_MISSING_TOKENS
  );
}

/** Whether the server read far fewer tokens than it was sent. */
export function wasPromptCut(sentTokens: number, readTokens: number): boolean {
  return (
    readTokens >= SMALLEST_WINDOW &&
    readTokens < sentTokens * LEAST_CREDIBLE_SHARE &&
    sentTokens - readTokens >= LEAST_MISSING_TOKENS
  );
}
