import { ChatCompletionsModel } from "./chat-completions.ts";
import type { Client } from "./client.ts";
import { ResponsesModel } from "./responses.ts";

/** OpenAI serves these models only through its Responses API. */
const RESPONSES_MODELS = /^(gpt-|o\d).*-pro\b|codex/;

export const client: Client = {
  createModel: (target, limits) =>
    target.service.servesOpenAi && RESPONSES_MODELS.test(target.model)
      ? new ResponsesModel(target, limits)
      : new ChatCompletionsModel(target, limits),
  replySettings: (name, schema) => ({
    response_format: { type: "json_schema", json_schema: { name, schema, strict: true } },
  }),
};
