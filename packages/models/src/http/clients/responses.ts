import type { ChatResult } from "@langchain/core/outputs";
import { ChatOpenAIResponses, type OpenAIClient } from "@langchain/openai";
import { z } from "zod";
import type { Target } from "../service.ts";
import { COMMON_FIELDS, type Limits } from "./client.ts";
import { type CallOptions, type Dialect, Endpoint, toCallOptions } from "./endpoint.ts";
import { joinResponses } from "./join-events.ts";
import { openAiEffort } from "./reasoning.ts";
import { type Turn, Turns } from "./turns.ts";

const Reply = z.looseObject({ output: z.array(z.unknown()) });

const TOOL_MODES: Record<string, OpenAIClient.Responses.ToolChoiceOptions> = {
  none: "none",
  auto: "auto",
  any: "required",
  required: "required",
};

function dialect({ model, baseUrl, key }: Target): Dialect<object, unknown> {
  return {
    write(body, { stream, outputLimit, ...settings }) {
      const effort = openAiEffort(model, settings.effort);
      const reasoning = effort && { effort };
      return {
        url: `${baseUrl}/responses`,
        headers: { authorization: `Bearer ${key?.value}` },
        body: { ...body, stream: stream || undefined, max_output_tokens: outputLimit, reasoning },
      };
    },
    join: joinResponses,
    reply: Reply,
  };
}

/** OpenAI's Responses API, told not to keep the conversation. */
export class ResponsesModel extends ChatOpenAIResponses {
  readonly #endpoint: Endpoint<object, unknown>;
  readonly #turns = new Turns();

  constructor(target: Target, { maxOutputTokens }: Limits) {
    super({ ...COMMON_FIELDS, model: target.model, maxTokens: maxOutputTokens, zdrEnabled: true });
    this.#endpoint = new Endpoint(target, { maxOutputTokens }, dialect(target));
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
    return this.#turns.take(messages, { ...options, include }, (turn, settings) =>
      super._generate(turn, { ...settings, options: toCallOptions(settings) }),
    );
  }

  // `never` fits both of the base's overloads; its streaming is off, so only one is ever called.
  override async completionWithRetry(body: object, call: CallOptions = {}): Promise<never> {
    return (await this.#endpoint.post(body, call)) as never;
  }
}
