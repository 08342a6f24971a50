import { z } from "zod";
import type { Usage } from "../script.ts";
import {
  eventStream,
  type JsonObject,
  json,
  type Prompt,
  type Protocol,
  Text,
  TitledSchema,
  unsupportedParameters,
} from "./protocol.ts";
import { anthropicObjections } from "./schema-rules.ts";
import { objectIf, pairingObjections, SIGNATURE } from "./tool-rules.ts";

const Message = z.object({
  role: z.enum(["user", "assistant"]),
  content: z.preprocess(
    (content) => (typeof content === "string" ? [{ type: "text", text: content }] : content),
    z.array(
      z.object({
        type: z.string(),
        text: z.string().optional(),
        content: Text,
        id: z.string().optional(),
        tool_use_id: z.string().optional(),
        signature: z.string().optional(),
      }),
    ),
  ),
});

const Body = z.object({
  model: z.string(),
  max_tokens: z.int().positive(),
  system: Text,
  messages: z.array(Message).min(1),
  stream: z.boolean().default(false),
  tools: z
    .array(z.object({ name: z.string(), input_schema: z.object({ type: z.literal("object") }) }))
    .default([]),
  tool_choice: z.object({ type: z.string() }).optional(),
  output_config: z.object({ format: z.object({ schema: TitledSchema }).optional() }).optional(),
});

const STOP_REASONS = {
  stop: "end_turn",
  tool_call: "tool_use",
  cut_off: "max_tokens",
  refused: "refusal",
};

const ERROR_TYPES: Record<number, string> = {
  400: "invalid_request_error",
  401: "authentication_error",
  402: "billing_error",
  403: "permission_error",
  404: "not_found_error",
  413: "request_too_large",
  429: "rate_limit_error",
  529: "overloaded_error",
};

function readMessage({ role, content }: z.infer<typeof Message>): Prompt["messages"] {
  const results = content.filter((block) => block.type === "tool_result");
  const text = content.flatMap((block) => block.text ?? []).join("\n");
  return [
    ...results.map((block) => ({ role: "tool", text: block.content })),
    ...(text || results.length === 0 ? [{ role, text }] : []),
  ];
}

function toolObjections({ messages, tools }: z.infer<typeof Body>): string[] {
  const steps = messages.map(({ content }) => ({
    calls: content.flatMap((block) => block.id ?? []),
    results: content.flatMap((block) => block.tool_use_id ?? []),
  }));
  const calling = messages.filter(({ content }) => content.some((block) => block.id));
  return [
    ...pairingObjections(steps),
    ...objectIf(calling.length > 0 && tools.length === 0, "tool_use blocks need `tools`."),
    ...objectIf(
      calling.some(({ content }) => content[0]?.signature !== SIGNATURE),
      "A message with tool_use blocks must start with its thinking block, unchanged.",
    ),
  ];
}

function wireUsage(usage: Usage): JsonObject {
  return {
    input_tokens: usage.inputTokens - usage.cachedTokens - usage.cacheWriteTokens,
    output_tokens: usage.outputTokens,
    cache_read_input_tokens: usage.cachedTokens,
    cache_creation_input_tokens: usage.cacheWriteTokens,
  };
}

function blockEvents(block: JsonObject, index: number): JsonObject[] {
  if (block.type === "thinking") {
    return [
      { type: "content_block_start", index, content_block: block },
      { type: "content_block_stop", index },
    ];
  }
  const [empty, delta] =
    block.type === "text"
      ? [{ text: "" }, { type: "text_delta", text: block.text }]
      : [{ input: {} }, { type: "input_json_delta", partial_json: JSON.stringify(block.input) }];
  return [
    { type: "content_block_start", index, content_block: { ...block, ...empty } },
    { type: "content_block_delta", index, delta },
    { type: "content_block_stop", index },
  ];
}

export const anthropic: Protocol = {
  name: "anthropic",
  path: /\/v1\/messages$/,

  read(raw) {
    const body = Body.parse(raw);
    const schema = body.output_config?.format?.schema;
    const forcesTool = ["any", "tool"].includes(body.tool_choice?.type ?? "");
    const hasEmptyMessage = body.messages.some(({ content }) =>
      content.every((block) => block.text?.trim() === ""),
    );
    return {
      model: body.model,
      messages: [
        ...(body.system ? [{ role: "system", text: body.system }] : []),
        ...body.messages.flatMap(readMessage),
      ],
      schemaName: schema?.title,
      tools: body.tools.map((tool) => tool.name),
      forbidsCalls: body.tool_choice?.type === "none",
      stream: body.stream,
      objections: [
        ...toolObjections(body),
        ...unsupportedParameters(raw, ["temperature", "top_p", "top_k", "response_format"]),
        ...(forcesTool && /(opus|sonnet)-5-5/.test(body.model)
          ? ["This model does not support a forced tool_choice."]
          : []),
        ...(hasEmptyMessage ? ["All messages must have non-empty content."] : []),
        ...(schema ? anthropicObjections(schema) : []),
      ],
    };
  },

  answer({ id, model, text, toolCalls, ending, usage }, stream) {
    const content = [
      ...(toolCalls.length > 0 ? [{ type: "thinking", thinking: "", signature: SIGNATURE }] : []),
      ...(text ? [{ type: "text", text }] : []),
      ...toolCalls.map(({ name, args }, index) => ({
        type: "tool_use",
        id: `toolu_${id}_${index}`,
        name,
        input: args,
      })),
    ];
    const tail = usage && { usage: wireUsage(usage) };
    const head = { id: `msg_${id}`, type: "message", role: "assistant", model, ...tail };
    const stop = { stop_reason: STOP_REASONS[ending], stop_sequence: null };
    if (!stream) return json({ ...head, content, ...stop });
    const startUsage = usage && { usage: wireUsage({ ...usage, outputTokens: 0 }) };
    return eventStream([
      { type: "message_start", message: { ...head, ...startUsage, content: [] } },
      ...content.flatMap(blockEvents),
      { type: "message_delta", delta: stop, ...tail },
      { type: "message_stop" },
    ]);
  },

  fail({ status, headers, message, code }) {
    const type = code ?? ERROR_TYPES[status] ?? "api_error";
    return json({ type: "error", error: { type, message } }, headers);
  },
};
