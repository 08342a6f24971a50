import { parseJson } from "@revtrace/core/internal";
import { z } from "zod";
import type { ServedProvider, Usage } from "../script.ts";
import { effortObjections, rejectedParameters } from "./chat-rules.ts";
import { deltasOf } from "./chat-stream.ts";
import {
  eventStream,
  JsonObject,
  json,
  type Protocol,
  Text,
  unsupportedParameters,
} from "./protocol.ts";
import { openAiStrictObjections } from "./schema-rules.ts";
import {
  argumentText,
  findMalformed,
  objectIf,
  pairingObjections,
  SIGNATURE,
} from "./tool-rules.ts";

const Message = z.object({
  role: z.string(),
  content: Text,
  tool_calls: z
    .array(z.object({ id: z.string(), function: z.object({ arguments: z.string() }) }))
    .default([]),
  tool_call_id: z.string().optional(),
  reasoning_content: z.string().optional(),
});

const Strict = z.object({ name: z.string(), strict: z.boolean().nullish() });
export const OpenAiTool = Strict.extend({ parameters: JsonObject.default({}) });
export const OpenAiFormat = Strict.extend({ schema: JsonObject });

const Body = z.object({
  model: z.string(),
  messages: z.array(Message).min(1),
  tool_choice: z.unknown().optional(),
  stream: z.boolean().default(false),
  stream_options: z.object({ include_usage: z.boolean().optional() }).optional(),
  max_tokens: z.int().positive().optional(),
  max_completion_tokens: z.int().positive().optional(),
  reasoning_effort: z.string().optional(),
  tools: z.array(z.object({ function: OpenAiTool })).default([]),
  response_format: z.object({ json_schema: OpenAiFormat.optional() }).optional(),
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

export function strictObjections(
  format: Partial<z.infer<typeof OpenAiFormat>> | undefined,
  tools: z.infer<typeof OpenAiTool>[],
): string[] {
  const schemas = tools.filter((tool) => tool.strict).map((tool) => tool.parameters);
  return [...(format?.strict ? [format.schema ?? {}] : []), ...schemas].flatMap(
    openAiStrictObjections,
  );
}

function toolObjections(body: z.infer<typeof Body>, provider: ServedProvider): string[] {
  const { messages, model, tools } = body;
  const steps = messages.map(({ tool_calls, tool_call_id }) => ({
    calls: tool_calls.map(({ id }) => id),
    results: tool_call_id ? [tool_call_id] : [],
  }));
  const echoes = messages.filter(({ tool_calls }) => tool_calls.length > 0);
  const calls = echoes.flatMap(({ tool_calls }) => tool_calls);
  const reasoning = provider === "openai-compatible" ? SIGNATURE : undefined;
  return [
    ...pairingObjections(steps),
    ...objectIf(
      calls.some((call) => parseJson(call.function.arguments) === undefined),
      "A tool call's arguments must be JSON.",
    ),
    ...objectIf(body.tool_choice && tools.length === 0, "'tool_choice' needs 'tools'."),
    ...objectIf(
      ["groq", "mistral"].includes(provider) && body.response_format && tools.length > 0,
      "response_format cannot be combined with tool calling.",
    ),
    ...objectIf(
      provider === "openai" && /^gpt-(5\.[5-9]|[6-9])/.test(model) && tools.length > 0,
      "Function tools with reasoning_effort are not supported here. Use /v1/responses.",
    ),
    ...objectIf(
      provider === "mistral" &&
        messages.some(({ role }, at) => role === "user" && messages[at - 1]?.role === "tool"),
      "Unexpected role 'user' after role 'tool'",
    ),
    ...objectIf(
      echoes.some(({ reasoning_content }) => reasoning_content !== reasoning),
      "A message with tool calls must have the reasoning_content that it came with.",
    ),
  ];
}

/** OpenAI shows none of it. */
function wireThinking(provider: ServedProvider, text: string, answer: string | null): JsonObject {
  if (provider === "openai") return {};
  if (provider !== "mistral")
    return { [provider === "groq" ? "reasoning" : "reasoning_content"]: text };
  const thought = { type: "thinking", thinking: [{ type: "text", text }] };
  return { content: answer ? [thought, { type: "text", text: answer }] : [thought] };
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
    return {
      model: body.model,
      messages: body.messages.map(({ role, content }) => ({ role, text: content })),
      schemaName: format?.name,
      tools: tools.map((tool) => tool.name),
      forbidsCalls: body.tool_choice === "none" || (provider === "openai-compatible" && !!format),
      stream: body.stream,
      maxOutputTokens: body.max_completion_tokens ?? body.max_tokens,
      effort: body.reasoning_effort,
      objections: [
        ...effortObjections(provider, body.model, body.reasoning_effort),
        ...objectIf(body.stream_options && !body.stream, "'stream_options' needs 'stream'."),
        ...unsupportedParameters(raw, rejectedParameters(provider, body.model)),
        ...(provider === "openai-compatible" ? [] : strictObjections(format, tools)),
        ...toolObjections(body, provider),
      ],
    };
  },

  answer({ id, provider, request, model, text, thinking, toolCalls, ending, usage }, stream) {
    const malformed = findMalformed(toolCalls);
    if (malformed && provider === "groq") {
      const error = { message: "Failed to call a function.", code: "tool_use_failed" };
      return { status: 400, ...json({ error: { ...error, failed_generation: malformed.args } }) };
    }
    const answer = ending === "refused" || ending === "tool_call" ? null : text;
    const message = {
      role: "assistant",
      content: answer,
      ...(thinking && wireThinking(provider, thinking, answer)),
      refusal: ending === "refused" ? text || "I can't help with that." : null,
      ...(toolCalls.length > 0 && {
        ...(provider === "openai-compatible" && { reasoning_content: SIGNATURE }),
        tool_calls: toolCalls.map((call, index) => ({
          index,
          id: `call_${id}_${index}`,
          type: "function",
          function: { name: call.name, arguments: argumentText(call) },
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
    const last = { ...chunk, choices: [{ ...finish, delta: {} }] };
    const asked = Body.shape.stream_options.parse(request.body.stream_options)?.include_usage;
    return eventStream(
      deltasOf(message).map((delta) => ({ ...chunk, choices: [{ index: 0, delta }] })),
      [
        // Mistral and Groq count unasked, each in a place of its own.
        {
          ...last,
          ...(provider === "mistral" && tail),
          ...(provider === "groq" && { x_groq: tail }),
        },
        ...(asked && tail ? [{ ...chunk, choices: [], ...tail }] : []),
        "[DONE]",
      ],
    );
  },

  fail({ status, headers, message, code }, provider) {
    const type = status >= 500 ? "server_error" : "invalid_request_error";
    const error = { message, type, param: null, code: code ?? ERROR_CODES[status] ?? null };
    return json(provider === "mistral" ? { object: "error", ...error } : { error }, headers);
  },
};
