import { z } from "zod";
import {
  type JsonObject,
  json,
  type Prompt,
  type Protocol,
  Text,
  toPieces,
} from "../protocols/protocol.ts";
import { anthropicObjections } from "../protocols/schema-rules.ts";
import { argumentText, objectIf, pairingObjections, SIGNATURE } from "../protocols/tool-rules.ts";
import type { Usage } from "../script.ts";
import { awsEventStream } from "./event-stream.ts";

const PATH = /\/model\/([^/]+)\/converse(-stream)?$/;
const SIGNED = /^(Bearer \S|AWS4-HMAC-SHA256 Credential=\w+\/\d{8}\/[\w-]+\/bedrock\/aws4_request)/;

const Block = z.strictObject({
  text: z.string().optional(),
  cachePoint: z.object({ type: z.literal("default") }).optional(),
  toolUse: z.object({ toolUseId: z.string(), input: z.looseObject({}) }).optional(),
  toolResult: z.object({ toolUseId: z.string(), content: Text }).optional(),
  reasoningContent: z
    .object({ reasoningText: z.object({ text: z.string(), signature: z.string() }) })
    .optional(),
});
const Message = z.object({ role: z.enum(["user", "assistant"]), content: z.array(Block).min(1) });

const Body = z.strictObject({
  system: Text,
  messages: z.array(Message).min(1),
  inferenceConfig: z.strictObject({ maxTokens: z.int().positive() }).optional(),
  toolConfig: z
    .object({ tools: z.array(z.object({ toolSpec: z.object({ name: z.string() }) })).min(1) })
    .optional(),
  outputConfig: z
    .object({
      textFormat: z.object({
        structure: z.object({ jsonSchema: z.object({ name: z.string(), schema: z.string() }) }),
      }),
    })
    .optional(),
  additionalModelRequestFields: z
    .strictObject({
      output_config: z.object({ effort: z.string() }).optional(),
      reasoning_effort: z.string().optional(),
    })
    .optional(),
});

const STOP_REASONS = {
  stop: "end_turn",
  tool_call: "tool_use",
  cut_off: "max_tokens",
  refused: "content_filtered",
};

const ERROR_TYPES: Record<number, string> = {
  400: "ValidationException",
  403: "AccessDeniedException",
  404: "ResourceNotFoundException",
  429: "ThrottlingException",
  503: "ServiceUnavailableException",
};

function readMessage({ role, content }: z.infer<typeof Message>): Prompt["messages"] {
  const results = content.flatMap(({ toolResult }) => toolResult ?? []);
  const text = Text.parse(content);
  return [
    ...results.map((result) => ({ role: "tool", text: result.content })),
    ...(text || results.length === 0 ? [{ role, text }] : []),
  ];
}

function historyObjections(
  { messages, toolConfig }: z.infer<typeof Body>,
  model: string,
): string[] {
  const blocks = messages.flatMap(({ content }) => content);
  const steps = messages.map(({ content }) => ({
    calls: content.flatMap(({ toolUse }) => toolUse?.toolUseId ?? []),
    results: content.flatMap(({ toolResult }) => toolResult?.toolUseId ?? []),
  }));
  const calling = messages.filter(({ content }) => content.some(({ toolUse }) => toolUse));
  return [
    ...pairingObjections(steps),
    ...objectIf(calling.length > 0 && !toolConfig, "toolUse blocks need a toolConfig."),
    ...objectIf(
      calling.some(
        ({ content }) => content[0]?.reasoningContent?.reasoningText.signature !== SIGNATURE,
      ),
      "A call must follow its reasoning block, unchanged.",
    ),
    ...objectIf(
      messages.some(({ role }, at) => role === messages[at - 1]?.role),
      "A conversation must alternate between user and assistant roles.",
    ),
    ...objectIf(
      blocks.some(({ text, toolResult }) => (text ?? toolResult?.content)?.trim() === ""),
      "The text field in a ContentBlock is blank.",
    ),
    ...objectIf(
      blocks.some(({ cachePoint }) => cachePoint) && !/claude|nova|^arn:/.test(model),
      "This model does not allow prompt caching.",
    ),
  ];
}

function wireUsage(usage: Usage): JsonObject {
  return {
    inputTokens: usage.inputTokens - usage.cachedTokens - usage.cacheWriteTokens,
    outputTokens: usage.outputTokens,
    totalTokens: usage.inputTokens + usage.outputTokens,
    cacheReadInputTokens: usage.cachedTokens,
    cacheWriteInputTokens: usage.cacheWriteTokens,
  };
}

/** A block as a plain reply has it, and as the events of a stream give it. */
interface Written {
  block: JsonObject;
  start?: JsonObject;
  deltas: JsonObject[];
}

function toEvents({ start, deltas }: Written, contentBlockIndex: number): JsonObject[] {
  return [
    ...(start ? [{ contentBlockStart: { contentBlockIndex, start } }] : []),
    ...deltas.map((delta) => ({ contentBlockDelta: { contentBlockIndex, delta } })),
    { contentBlockStop: { contentBlockIndex } },
  ];
}

/** Amazon Bedrock's Converse API. It checks a signature's form, but not its value. */
export const converse: Protocol = {
  name: "converse",
  path: PATH,

  read(raw, { path, headers }) {
    const body = Body.parse(raw);
    const [, id = "", streams] = PATH.exec(path) ?? [];
    const model = decodeURIComponent(id);
    const format = body.outputConfig?.textFormat.structure.jsonSchema;
    const fields = body.additionalModelRequestFields;
    return {
      model,
      messages: [
        ...(body.system ? [{ role: "system", text: body.system }] : []),
        ...body.messages.flatMap(readMessage),
      ],
      schemaName: format?.name,
      tools: body.toolConfig?.tools.map(({ toolSpec }) => toolSpec.name) ?? [],
      forbidsCalls: false,
      stream: streams !== undefined,
      maxOutputTokens: body.inferenceConfig?.maxTokens,
      effort: fields?.output_config?.effort ?? fields?.reasoning_effort,
      objections: [
        ...objectIf(!SIGNED.test(headers.authorization ?? ""), "Authorization header is missing."),
        ...historyObjections(body, model),
        ...(format ? anthropicObjections(JSON.parse(format.schema)) : []),
      ],
    };
  },

  answer({ id, text, thinking, toolCalls, ending, usage }, stream) {
    const reasoning: Written = {
      block: { reasoningContent: { reasoningText: { text: thinking, signature: SIGNATURE } } },
      deltas: [...toPieces(thinking).map((text) => ({ text })), { signature: SIGNATURE }].map(
        (reasoningContent) => ({ reasoningContent }),
      ),
    };
    const written: Written[] = [
      ...(thinking || toolCalls.length > 0 ? [reasoning] : []),
      ...(text ? [{ block: { text }, deltas: toPieces(text).map((text) => ({ text })) }] : []),
      ...toolCalls.map((call, index) => {
        const toolUse = { toolUseId: `tooluse_${id}_${index}`, name: call.name };
        return {
          block: { toolUse: { ...toolUse, input: call.args } },
          start: { toolUse },
          deltas: toPieces(argumentText(call)).map((input) => ({ toolUse: { input } })),
        };
      }),
    ];
    const stop = { stopReason: STOP_REASONS[ending] };
    const metadata = { metrics: { latencyMs: 1 }, ...(usage && { usage: wireUsage(usage) }) };
    const message = { role: "assistant", content: written.map(({ block }) => block) };
    if (!stream) return json({ output: { message }, ...stop, ...metadata });
    return awsEventStream(
      [{ messageStart: { role: "assistant" } }, ...written.flatMap(toEvents)],
      [{ messageStop: stop }, { metadata }],
    );
  },

  fail({ status, headers, message, code }) {
    const type = code ?? ERROR_TYPES[status] ?? "InternalServerException";
    return json({ __type: type, message }, { "x-amzn-errortype": type, ...headers });
  },
};
