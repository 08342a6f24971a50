import type { BaseLanguageModelInput } from "@langchain/core/language_models/base";
import {
  BaseChatModel,
  type BaseChatModelCallOptions,
  type BindToolsInput,
  type LangSmithParams,
} from "@langchain/core/language_models/chat_models";
import { AIMessage, type AIMessageChunk, type BaseMessage } from "@langchain/core/messages";
import type { ChatResult } from "@langchain/core/outputs";
import type { Runnable } from "@langchain/core/runnables";
import { estimateTokenCount } from "tokenx";
import { standInReply } from "./reply.ts";

interface StandInOptions extends BaseChatModelCallOptions {
  replyName?: string;
}

/** The `mock` provider: it judges nothing, and answers so that every stage has work. */
export class StandInModel extends BaseChatModel<StandInOptions> {
  _llmType(): string {
    return "mock";
  }

  override getLsParams(): LangSmithParams {
    return { ls_provider: "mock", ls_model_name: "stand-in", ls_model_type: "chat" };
  }

  override bindTools(
    _tools: BindToolsInput[],
    options: Partial<StandInOptions> = {},
  ): Runnable<BaseLanguageModelInput, AIMessageChunk, StandInOptions> {
    return this.withConfig(options);
  }

  async _generate(messages: BaseMessage[], options: StandInOptions): Promise<ChatResult> {
    // The system prompt's examples look like a diff too.
    const prompt = messages.filter(({ type }) => type === "human").map(({ text }) => text);
    const text = JSON.stringify(standInReply(options.replyName, prompt.join("\n")));
    const input_tokens = estimateTokenCount(messages.map((message) => message.text).join("\n"));
    const output_tokens = estimateTokenCount(text);
    const message = new AIMessage({
      content: text,
      usage_metadata: { input_tokens, output_tokens, total_tokens: input_tokens + output_tokens },
      response_metadata: { finish_reason: "stop", normalized_finish_reason: "stop" },
    });
    return { generations: [{ text, message }] };
  }
}
