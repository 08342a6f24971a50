import { z } from "zod";
import { chat, OpenAiFormat, OpenAiTool, strictObjections } from "./chat.ts";
import { effortObjections, rejectedParameters } from "./chat-rules.ts";
import {
  type Completion,
  eventStream,
  type JsonObject,
  json,
  type Protocol,
  Text,
  toPieces,
  unsupportedParameters,
} from "./protocol.ts";
import { argumentText, objectIf, pairingObjections, SIGNATURE } from "./tool-rules.ts";

const Item = z.object({
  type: z.string().optional(),
  role: z.string().default("assistant"),
  content: Text,
  output: Text,
  call_id: z.string().default(""),
  encrypted_content: z.string().nullish(),
});

const Body = z.object({
  model: z.string(),
  instructions: Text,
  input: z.preprocess(
    (input) => (typeof input === "string" ? [{ role: "user", content: input }] : input),
    z.array(Item),
  ),
  stream: z.boolean().default(false),
  max_output_tokens: z.int().min(16).optional(),
  reasoning: z.object({ effort: z.string().optional() }).optional(),
  store: z.boolean().default(true),
  tool_choice: z.unknown().optional(),
  tools: z.array(OpenAiTool).default([]),
  text: z.object({ format: OpenAiFormat.partial().optional() }).optional(),
});

function toolObjections({ input, store }: z.infer<typeof Body>): string[] {
  const ids = (type: string): string[] =>
    input.filter((item) => item.type === type).map((item) => item.call_id);
  return [
    ...pairingObjections([
      { calls: ids("function_call"), results: [] },
      { calls: [], results: ids("function_call_output") },
    ]),
    ...objectIf(
      input.some(
        ({ type }, at) =>
          type === "function_call" &&
          !/^(reasoning|function_call)$/.test(input[at - 1]?.type ?? ""),
      ),
      "A function_call was provided without its required reasoning item.",
    ),
    ...objectIf(
      !store &&
        input.some((item) => item.type === "reasoning" && item.encrypted_content !== SIGNATURE),
      "Item not found. Items are not persisted when `store` is set to false.",
    ),
  ];
}

function outputItems(completion: Completion): JsonObject[] {
  const { id, request, text, commentary, toolCalls, ending } = completion;
  if (ending === "tool_call") {
    const encrypts = String(request.body.include).includes("reasoning.encrypted_content");
    const encrypted_content = encrypts ? SIGNATURE : null;
    const calls = toolCalls.map((call, index) => ({
      type: "function_call",
      id: `fc_${id}_${index}`,
      call_id: `call_${id}_${index}`,
      name: call.name,
      arguments: argumentText(call),
    }));
    return [{ type: "reasoning", id: `rs_${id}`, summary: [], encrypted_content }, ...calls];
  }
  const say = (phase: string, text: string): JsonObject => {
    const part =
      ending === "refused"
        ? { type: "refusal", refusal: text }
        : { type: "output_text", text, annotations: [] };
    return { type: "message", id: `msg_${id}_${phase}`, role: "assistant", phase, content: [part] };
  };
  return [...(commentary ? [say("commentary", commentary)] : []), say("final_answer", text)];
}

/** OpenAI's Responses API. */
export const responses: Protocol = {
  name: "responses",
  path: /\/v1\/responses$/,

  read(raw, { provider }) {
    const body = Body.parse(raw);
    const format = body.text?.format;
    return {
      model: body.model,
      messages: [
        ...(body.instructions ? [{ role: "system", text: body.instructions }] : []),
        ...body.input
          .filter(({ type }) => type !== "reasoning")
          .map(({ type, role, content, output }) =>
            type === "function_call_output"
              ? { role: "tool", text: output }
              : { role, text: content },
          ),
      ],
      schemaName: format?.name,
      tools: body.tools.map((tool) => tool.name),
      forbidsCalls: body.tool_choice === "none",
      stream: body.stream,
      maxOutputTokens: body.max_output_tokens,
      effort: body.reasoning?.effort,
      objections: [
        ...effortObjections(provider, body.model, body.reasoning?.effort),
        ...toolObjections(body),
        ...unsupportedParameters(raw, rejectedParameters(provider, body.model)),
        ...unsupportedParameters(raw, [
          "response_format",
          "max_completion_tokens",
          "reasoning_effort",
        ]),
        ...strictObjections(format, body.tools),
      ],
    };
  },

  answer(completion, stream) {
    const { id, model, text, ending, usage } = completion;
    const response = {
      id: `resp_${id}`,
      object: "response",
      created_at: 0,
      model,
      status: ending === "cut_off" ? "incomplete" : "completed",
      incomplete_details: ending === "cut_off" ? { reason: "max_output_tokens" } : null,
      output: outputItems(completion),
      usage: usage && {
        input_tokens: usage.inputTokens,
        output_tokens: usage.outputTokens,
        total_tokens: usage.inputTokens + usage.outputTokens,
        input_tokens_details: {
          cached_tokens: usage.cachedTokens,
          cache_write_tokens: usage.cacheWriteTokens,
        },
        output_tokens_details: { reasoning_tokens: usage.reasoningTokens },
      },
    };
    if (!stream) return json(response);
    const at = { output_index: response.output.length - 1, content_index: 0 };
    return eventStream(
      [
        { type: "response.created", response: { ...response, status: "in_progress", output: [] } },
        ...response.output.map((item, output_index) => ({
          type: "response.output_item.added",
          output_index,
          item,
        })),
        ...toPieces(text).map((delta) => ({ type: "response.output_text.delta", ...at, delta })),
      ],
      [{ type: `response.${response.status}`, response }],
    );
  },

  fail: chat.fail,
};
