import type { BaseChatModel } from "@langchain/core/language_models/chat_models";
import { AIMessage } from "@langchain/core/messages";
import type { ChatResult } from "@langchain/core/outputs";
import { z } from "zod";
import type { Adapt, Target } from "../service.ts";
import type { JsonSchema } from "./reply-schema.ts";

export interface Limits {
  maxOutputTokens?: number;
  contextWindow?: number | null;
}

/**
 * One wire format. LangChain's class for it converts messages and tools; our subclass makes the
 * request, because the providers' SDKs throw on a bad reply and read `process.env`. The
 * request streams, but LangChain is given the whole reply: its own streaming takes a stream that
 * ends early for a whole one, and downloads a tokenizer.
 */
export interface Client {
  createModel(target: Target, limits: Limits): BaseChatModel;
  replySettings(name: string, schema: JsonSchema): Record<string, unknown>;
  /** For a cloud that serves this format at its own address. */
  adapter?(target: Target): Adapt;
}

/** LangChain insists on a key, but never needs the real one. */
export const COMMON_FIELDS = { apiKey: "unused", maxRetries: 0, disableStreaming: true };

/** Servers also send counts as text, as fractions, and as -1 for none. LangChain passes them on. */
const Count = z.coerce.number().nonnegative().transform(Math.round).pipe(z.int());
const Details = z.record(z.string(), Count.optional().catch(undefined)).optional().catch(undefined);

/** LangChain turns missing counts into zeros, which would read as a free call. */
const ReportedUsage = z.object({
  input_tokens: Count.pipe(z.int().positive()),
  output_tokens: Count.default(0),
  total_tokens: Count.catch(0),
  input_token_details: Details,
  output_token_details: Details,
});

/** Leaves each reply with whole counts, or with no usage at all. */
export function withHonestUsage(result: ChatResult): ChatResult {
  for (const { message } of result.generations) {
    if (!AIMessage.isInstance(message)) continue;
    const usage = ReportedUsage.safeParse(message.usage_metadata).data;
    message.usage_metadata = usage;
    if (!usage) continue;
    // Where a server counts reasoning apart from the reply, only its total includes it.
    usage.output_tokens = Math.max(usage.output_tokens, usage.total_tokens - usage.input_tokens);
    usage.total_tokens = usage.input_tokens + usage.output_tokens;
  }
  return result;
}
