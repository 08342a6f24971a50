import type { BaseChatModel } from "@langchain/core/language_models/chat_models";
import { AIMessage } from "@langchain/core/messages";
import type { ChatResult } from "@langchain/core/outputs";
import type { Target } from "../diagnose.ts";
import type { JsonSchema } from "../reply-schema.ts";

export interface Limits {
  maxOutputTokens?: number;
  contextWindow?: number | null;
}

/**
 * One wire format. LangChain's class for it converts messages and tools; our subclass makes the
 * request, because the providers' SDKs throw on a bad reply and read `process.env`.
 */
export interface Client {
  createModel(target: Target, limits: Limits): BaseChatModel;
  replySettings(name: string, schema: JsonSchema): Record<string, unknown>;
}

/** LangChain insists on a key, but never needs the real one. */
export const COMMON_FIELDS = { apiKey: "unused", maxRetries: 0, disableStreaming: true };

/** LangChain turns missing counts into zeros, which would read as a free call. */
export function withHonestUsage(result: ChatResult): ChatResult {
  for (const { message } of result.generations) {
    if (!AIMessage.isInstance(message)) continue;
    const usage = message.usage_metadata;
    if (!usage?.input_tokens) {
      message.usage_metadata = undefined;
      continue;
    }
    // Where a server counts reasoning apart from the reply, only its total includes it.
    usage.output_tokens = Math.max(
      usage.output_tokens ?? 0,
      (usage.total_tokens || 0) - usage.input_tokens,
    );
    usage.total_tokens = usage.input_tokens + usage.output_tokens;
  }
  return result;
}
