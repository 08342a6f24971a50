import { z } from "zod";
import type { ServedProvider, Usage } from "../script.ts";
import {
  eventStream,
  JsonObject,
  json,
  type Protocol,
  Text,
  unsupportedParameters,
} from "./protocol.ts";
import { openAiStrictObjections } from "./schema-rules.ts";

const Body = z.object({
  model: z.string(),
  messages: z.array(z.object({ role: z.string(), content: Text })).min(1),
  stream: z.boolean().default(false),
  tools: z
    .array(
      z.object({
        function: z.object({
          name: z.string(),
          parameters: JsonObject.default({}),
          strict: z.boolean().nullish(),
        }),
      }),
    )
    .default([]),
  response_format: z
    .object({
      json_schema: z
        .object({ name: z.string(), schema: JsonObject, strict: z.boolean().nullish() })
        .optional(),
    })
    .optional(),
});

const FINISH_REASONS = {
  stop: "stop",
  tool_call: "tool_calls",
  cut_off: "length",
  refused: "stop",
};

const ERROR_CODES: Record<number, string> = {
  401: "invalid_api_key",
  404: "model_not_found",
  429: "rate_limit_exceeded",
};

export function rejectedParameters(provider: ServedProvider, model: string): string[] {
  if (provider === "mistral") return ["max_completion_tokens", "seed", "user", "store"];
  if (provider === "groq") return ["logprobs", "logit_bias", "top_logprobs"];
  const reasons = provider === "openai" && /^(o\d|gpt-[5-9])/.test(model);
  return reasons
    ? ["max_tokens", "temperature", "top_p", "frequency_penalty", "presence_penalty"]
    : [];
}

function wireUsage(usage: Usage): JsonObject {
  return {
    prompt_tokens: usage.inputTokens,
    completion_tokens: usage.outputTokens,
    total_tokens: usage.inputTokens + usage.outputTokens,
    prompt_tokens_details: {
      cached_tokens: usage.cachedTokens,
      cache_write_tokens: usage.cacheWriteTokens,
    },
    completion_tokens_details: { reasoning_tokens: usage.reasoningTokens },
  };
}

/** OpenAI's Chat Completions, which Groq, Mistral and most local servers speak too. */
export const chat: Protocol = {
  name: "chat",
  path: /\/v1\/chat\/completions$/,

  read(raw, { provider }) {
    const body = Body.parse(raw);
    const format = body.response_format?.json_schema;
    const tools = body.tools.map((tool) => tool.function);
    const strictSchemas = [
      ...(format?.strict ? [format.schema] : []),
      ...tools.filter((tool) => tool.strict).map((tool) => tool.parameters),
    ];
    return {
      model: body.model,
      messages: body.messages.map(({ role, content }) => ({ role, text: content })),
      schemaName: format?.name,
      tools: tools.map((tool) => tool.name),
      stream: body.stream,
      objections: [
        ...unsupportedParameters(raw, rejectedParameters(provider, body.model)),
        ...(provider === "openai-compatible" ? [] : strictSchemas.flatMap(openAiStrictObjections)),
        ...(provider === "groq" && format && tools.length > 0
          ? ["response_format cannot be combined with tool calling."]
          : []),
      ],
    };
  },

  answer({ id, model, text, toolCalls, ending, usage }, stream) {
    const message = {
      role: "assistant",
      content: ending === "refused" || ending === "tool_call" ? null : text,
      refusal: ending === "refused" ? text || "I can't help with that." : null,
      ...(toolCalls.length > 0 && {
        tool_calls: toolCalls.map(({ name, args }, index) => ({
          index,
          id: `call_${id}_${index}`,
          type: "function",
          function: { name, arguments: JSON.stringify(args) },
        })),
      }),
    };
    const head = { id: `chatcmpl-${id}`, created: 0, model };
    const finish = { index: 0, finish_reason: FINISH_REASONS[ending] };
    const tail = usage && { usage: wireUsage(usage) };
    if (!stream) {
      return json({
        ...head,
        object: "chat.completion",
        choices: [{ ...finish, message }],
        ...tail,
      });
    }
    const chunk = { ...head, object: "chat.completion.chunk" };
    return eventStream([
      { ...chunk, choices: [{ index: 0, delta: message, finish_reason: null }] },
      { ...chunk, choices: [{ ...finish, delta: {} }], ...tail },
      "[DONE]",
    ]);
  },

  fail({ status, headers, message, code }, provider) {
    const type = status >= 500 ? "server_error" : "invalid_request_error";
    const error = { message, type, param: null, code: code ?? ERROR_CODES[status] ?? null };
    return json(provider === "mistral" ? { object: "error", ...error } : { error }, headers);
  },
};
