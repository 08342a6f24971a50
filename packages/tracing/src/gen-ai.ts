// Names follow v0.1.0 of OpenTelemetry's GenAI conventions, which no npm package holds.
import {
  AIMessage,
  type BaseMessage,
  ToolMessage,
  type UsageMetadata,
} from "@langchain/core/messages";
import type { LLMResult } from "@langchain/core/outputs";
import type { SpanEnd, SpanStart } from "./span.ts";
import type { Fields } from "./state.ts";

export interface ModelRequest {
  messages: BaseMessage[];
  metadata: Fields;
  /** The provider's own parameters. */
  params: Fields;
}

/** LangChain's names for providers, where the conventions have another. */
const PROVIDER_NAMES = new Map([
  ["bedrock", "aws.bedrock"],
  ["vertex", "gcp.vertex_ai"],
  ["google", "gcp.gemini"],
  ["google_genai", "gcp.gemini"],
  ["google_vertexai", "gcp.vertex_ai"],
  ["amazon_bedrock", "aws.bedrock"],
  ["azure", "azure.ai.openai"],
  ["mistral", "mistral_ai"],
  ["xai", "x_ai"],
]);

const ROLES = new Map([
  ["human", "user"],
  ["ai", "assistant"],
]);

export function chatStart({ messages, metadata, params }: ModelRequest): SpanStart {
  const model = firstText(metadata.ls_model_name, params.model);
  const provider = firstText(metadata.ls_provider) ?? "unknown";
  const maxTokens = [metadata.ls_max_tokens, params.max_completion_tokens, params.max_tokens];
  return {
    kind: "model",
    name: model ? `chat ${model}` : "chat",
    attributes: {
      "gen_ai.operation.name": "chat",
      "gen_ai.provider.name": PROVIDER_NAMES.get(provider) ?? provider,
      "gen_ai.request.model": model,
      "gen_ai.request.max_tokens": maxTokens.find((limit) => typeof limit === "number"),
      "gen_ai.request.reasoning.level": firstText(
        params.reasoning_effort,
        (params.reasoning as Fields | undefined)?.effort,
        (params.output_config as Fields | undefined)?.effort,
      ),
    },
    content: () => ({ "gen_ai.input.messages": messages.map(conventionalMessage) }),
  };
}

export function findReply(result: LLMResult): AIMessage | undefined {
  const generation = result.generations[0]?.[0];
  const message = generation && "message" in generation ? generation.message : undefined;
  return AIMessage.isInstance(message) ? message : undefined;
}

/** No prompt is empty, so zero input tokens means that the server didn't count them. */
export function readUsage(reply: AIMessage | undefined): UsageMetadata | undefined {
  return reply?.usage_metadata?.input_tokens ? reply.usage_metadata : undefined;
}

export function chatEnd(reply: AIMessage | undefined): SpanEnd {
  if (!reply) return {};
  const usage = readUsage(reply);
  const response: Fields = reply.response_metadata;
  const finishReason = firstText(
    response.finish_reason,
    response.stop_reason,
    response.finishReason,
    response.done_reason,
    response.normalized_finish_reason,
  );
  return {
    attributes: {
      "gen_ai.response.model": firstText(response.model_name, response.model),
      // LangChain makes up an id that starts with "run-" when the provider gave none.
      "gen_ai.response.id": reply.id?.startsWith("run-") ? undefined : reply.id,
      "gen_ai.response.finish_reasons": finishReason ? [finishReason] : undefined,
      "gen_ai.usage.input_tokens": usage?.input_tokens,
      "gen_ai.usage.output_tokens": usage?.output_tokens,
      "gen_ai.usage.cache_read.input_tokens": usage?.input_token_details?.cache_read,
      "gen_ai.usage.cache_write.input_tokens": usage?.input_token_details?.cache_creation,
      "gen_ai.usage.reasoning.output_tokens": usage?.output_token_details?.reasoning,
    },
    content: () => ({
      "gen_ai.output.messages": [{ ...conventionalMessage(reply), finish_reason: finishReason }],
    }),
  };
}

export function toolStart(name: string, callId: string | undefined, input: string): SpanStart {
  return {
    kind: "tool",
    name: `execute_tool ${name}`,
    attributes: {
      "gen_ai.operation.name": "execute_tool",
      "gen_ai.tool.name": name,
      "gen_ai.tool.call.id": callId,
    },
    content: () => ({ "gen_ai.tool.call.arguments": input }),
  };
}

export function toolEnd(output: unknown): SpanEnd {
  const message = ToolMessage.isInstance(output) ? output : undefined;
  return {
    failure: message?.status === "error" ? "The tool returned an error." : undefined,
    content: () => ({ "gen_ai.tool.call.result": message?.content ?? output }),
  };
}

function conventionalMessage(message: BaseMessage): { role: string; parts: Fields[] } {
  const role = ROLES.get(message.type) ?? message.type;
  const { text } = message;
  if (ToolMessage.isInstance(message)) {
    const id = message.tool_call_id;
    return { role, parts: [{ type: "tool_call_response", id, response: text }] };
  }
  const toolCalls = AIMessage.isInstance(message) ? (message.tool_calls ?? []) : [];
  const parts = [
    ...(text ? [{ type: "text", content: text }] : []),
    ...toolCalls.map(({ id, name, args }) => ({ type: "tool_call", id, name, arguments: args })),
  ];
  return { role, parts };
}

function firstText(...values: unknown[]): string | undefined {
  return values.find((value): value is string => typeof value === "string" && value !== "");
}
