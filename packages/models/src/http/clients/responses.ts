import type { ChatResult } from "@langchain/core/outputs";
import { ChatOpenAIResponses, type OpenAIClient } from "@langchain/openai";
import { z } from "zod";
import { postJson } from "../post-json.ts";
import type { Target } from "../service.ts";
import { COMMON_FIELDS, type Limits } from "./client.ts";
import { type Turn, Turns } from "./turns.ts";

const Reply = z.looseObject({ output: z.array(z.unknown()) });

const TOOL_MODES: Record<string, OpenAIClient.Responses.ToolChoiceOptions> = {
  none: "none",
  auto: "auto",
  any: "required",
  required: "required",
};

/** OpenAI's Responses API, told not to keep the conversation. */
export class ResponsesModel extends ChatOpenAIResponses {
  readonly #target: Target;
  readonly #turns = new Turns();

  constructor(target: Target, { maxOutputTokens }: Limits) {
    super({ ...COMMON_FIELDS, model: target.id, maxTokens: maxOutputTokens, zdrEnabled: true });
    this.#target = target;
    this.supportsStrictToolCalling = false;
  }

  /** LangChain drops a tool choice that is a word, such as "none". */
  override invocationParams(
    options?: this["ParsedCallOptions"],
  ): ReturnType<ChatOpenAIResponses["invocationParams"]> {
    const params = super.invocationParams(options);
    params.tool_choice ??= TOOL_MODES[String(options?.tool_choice)];
    return params;
  }

  override async _generate(...[messages, options]: Turn<this>): Promise<ChatResult> {
    // The server keeps nothing, so the reasoning behind a tool call must travel with the history.
    const include = options.tools?.length ? ["reasoning.encrypted_content" as const] : undefined;
    return this.#turns.take(messages, { ...options, include }, (...turn) =>
      super._generate(...turn),
    );
  }

  // `never` fits both of the base's overloads; streaming is off, so only one is ever called.
  override async completionWithRetry(
    body: OpenAIClient.Responses.ResponseCreateParams,
    options?: OpenAIClient.RequestOptions,
  ): Promise<never> {
    const { baseUrl, key } = this.#target;
    const headers = { authorization: `Bearer ${key?.value}` };
    const request = { url: `${baseUrl}/responses`, headers, body, signal: options?.signal };
    return (await postJson(request, Reply)) as never;
  }
}
