import { z } from "zod";
import { JsonObject, json, type Protocol, TitledSchema, toPieces } from "./protocol.ts";
import { findMalformed, objectIf } from "./tool-rules.ts";

const Message = z.object({
  role: z.string(),
  content: z.string().default(""),
  tool_calls: z.array(z.object({ function: z.object({ arguments: JsonObject }) })).optional(),
});

const Body = z.object({
  model: z.string(),
  messages: z.array(Message),
  stream: z.boolean().default(true),
  think: z.union([z.boolean(), z.string()]).optional(),
  options: z.object({ num_predict: z.int().optional() }).default({}),
  tools: z.array(z.object({ function: z.object({ name: z.string() }) })).default([]),
  format: z.union([z.literal("json"), TitledSchema]).optional(),
});

export const ollama: Protocol = {
  name: "ollama",
  path: /\/api\/chat$/,

  read(raw) {
    const body = Body.parse(raw);
    return {
      model: body.model,
      messages: body.messages.map(({ role, content }) => ({ role, text: content })),
      schemaName: typeof body.format === "object" ? body.format.title : undefined,
      tools: body.tools.map((tool) => tool.function.name),
      // Ollama has no tool choice.
      forbidsCalls: body.format !== undefined,
      stream: body.stream,
      maxOutputTokens: body.options.num_predict,
      effort: body.think,
      objections: objectIf(
        typeof body.think === "string" && !body.model.includes("gpt-oss"),
        `think value "${body.think}" is not supported for this model`,
      ),
    };
  },

  answer({ model, text, thinking, toolCalls, ending, usage }, stream) {
    const malformed = findMalformed(toolCalls);
    if (malformed) {
      return {
        status: 500,
        ...json({ error: `error parsing tool call: raw='${malformed.args}'` }),
      };
    }
    const message = {
      role: "assistant",
      content: text,
      ...(thinking && { thinking }),
      ...(toolCalls.length > 0 && {
        tool_calls: toolCalls.map(({ name, args }) => ({ function: { name, arguments: args } })),
      }),
    };
    const last = {
      model,
      done: true,
      // Ollama has no mark for a refusal: it is prose that stops normally.
      done_reason: ending === "cut_off" ? "length" : "stop",
      ...(usage && { prompt_eval_count: usage.inputTokens, eval_count: usage.outputTokens }),
    };
    if (!stream) return json({ ...last, message });
    const line = (piece: object, state: object = { model, done: false }): string =>
      `${JSON.stringify({ ...state, message: { role: "assistant", content: "", ...piece } })}\n`;
    return {
      headers: { "content-type": "application/x-ndjson" },
      content: [
        ...toPieces(thinking).map((piece) => line({ thinking: piece })),
        ...toPieces(text).map((content) => line({ content })),
        ...(message.tool_calls ?? []).map((call) => line({ tool_calls: [call] })),
      ],
      ending: [line({}, last)],
      frameError: (body) => `${body}\n`,
    };
  },

  fail({ headers, message }) {
    return json({ error: message }, headers);
  },
};
