import { createHash } from "node:crypto";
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
  toPieces,
  unsupportedParameters,
} from "./protocol.ts";
import { anthropicObjections } from "./schema-rules.ts";
import { objectIf, pairingObjections } from "./tool-rules.ts";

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
  output_config: z
    .object({
      effort: z.string().optional(),
      format: z.object({ schema: TitledSchema }).optional(),
    })
    .optional(),
});

const WITHOUT_EFFORT = /claude-(3|haiku-4|sonnet-4-5)/;
const MOST_CACHE_MARKERS = 4;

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

/** A thinking block is bound to the messages before it. Only their cache markers may change. */
function sign(earlier: z.infer<typeof Message>[]): string {
  return createHash("sha256").update(JSON.stringify(earlier)).digest("base64");
}

function countCacheMarkers(body: JsonObject): number {
  return JSON.stringify(body).split('"cache_control":{').length - 1;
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
      calling.some(
        (reply) => reply.content[0]?.signature !== sign(messages.slice(0, messages.indexOf(reply))),
      ),
      "Invalid signature: a thinking block is missing, or the messages before it have changed.",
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
  const deltas = (type: string, field: string, text: unknown): JsonObject[] =>
    toPieces(String(text)).map((piece) => ({ type, [field]: piece }));
  const events = (empty: JsonObject, pieces: JsonObject[]): JsonObject[] => [
    { type: "content_block_start", index, content_block: { ...block, ...empty } },
    ...pieces.map((delta) => ({ type: "content_block_delta", index, delta })),
    { type: "content_block_stop", index },
  ];
  if (block.type === "text") return events({ text: "" }, deltas("text_delta", "text", block.text));
  if (block.type === "tool_use") {
    return events(
      { input: {} },
      deltas("input_json_delta", "partial_json", JSON.stringify(block.input)),
    );
  }
  return events({ thinking: "", signature: "" }, [
    ...deltas("thinking_delta", "thinking", block.thinking),
    { type: "signature_delta", signature: block.signature },
  ]);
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
      maxOutputTokens: body.max_tokens,
      effort: body.output_config?.effort,
      objections: [
        ...objectIf(
          body.output_config?.effort && WITHOUT_EFFORT.test(body.model),
          "This model does not support the effort parameter.",
        ),
        ...objectIf(
          countCacheMarkers(raw) > MOST_CACHE_MARKERS,
          `At most ${MOST_CACHE_MARKERS} blocks may have cache_control.`,
        ),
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

  answer({ id, request, model, text, thinking, toolCalls, ending, usage: scripted }, stream) {
    // Nothing is cached unless it is marked, whatever the script says.
    const uncached = countCacheMarkers(request.body) === 0 && {
      cachedTokens: 0,
      cacheWriteTokens: 0,
    };
    const usage = scripted && { ...scripted, ...uncached };
    const signature = (): string => sign(Body.shape.messages.parse(request.body.messages));
    const thinks = thinking || toolCalls.length > 0;
    const content = [
      ...(thinks ? [{ type: "thinking", thinking, signature: signature() }] : []),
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
    const start = { type: "message_start", message: { ...head, ...startUsage, content: [] } };
    return eventStream(
      [start, { type: "ping" }, ...content.flatMap(blockEvents)],
      [{ type: "message_delta", delta: stop, ...tail }, { type: "message_stop" }],
    );
  },

  fail({ status, headers, message, code }) {
    const type = code ?? ERROR_TYPES[status] ?? "api_error";
    return json({ type: "error", error: { type, message } }, headers);
  },
};
