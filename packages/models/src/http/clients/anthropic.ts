import { ChatAnthropic } from "@langchain/anthropic";
import type { LangSmithParams } from "@langchain/core/language_models/chat_models";
import type { ChatResult } from "@langchain/core/outputs";
import { z } from "zod";
import type { Target } from "../service.ts";
import { type Client, COMMON_FIELDS, type Limits } from "./client.ts";
import { type CallOptions, type Dialect, Endpoint } from "./endpoint.ts";
import { joinAnthropic } from "./join-events.ts";
import { anthropicEffort } from "./reasoning.ts";
import { type Turn, Turns } from "./turns.ts";

/** The version that LangChain's converters are written for; a test keeps the two in step. */
const API_VERSION = "2026-10-21";

const Reply = z.looseObject({ content: z.array(z.looseObject({ type: z.string() })) });

type Exchange = ChatAnthropic["completionWithRetry"];
type Body = Parameters<Exchange>[0];

function dialect({ model, baseUrl, key }: Target): Dialect<Body, unknown> {
  return {
    write({ betas, ...body }, { stream, outputLimit, ...settings }) {
      const effort = anthropicEffort(model, settings.effort);
      const output_config = effort ? { ...body.output_config, effort } : body.output_config;
      return {
        url: `${baseUrl}/v1/messages`,
        headers: {
          "x-api-key": key?.value ?? "",
          "anthropic-version": API_VERSION,
          ...(betas?.length > 0 && { "anthropic-beta": betas.join(",") }),
        },
        body: { ...body, stream: stream || undefined, max_tokens: outputLimit, output_config },
      };
    },
    join: joinAnthropic,
    reply: Reply,
  };
}

class AnthropicModel extends ChatAnthropic {
  readonly #endpoint: Endpoint<Body, unknown>;
  readonly #turns = new Turns();
  readonly #provider: string;

  constructor(target: Target, limits: Limits) {
    super({ ...COMMON_FIELDS, model: target.model, maxTokens: limits.maxOutputTokens });
    this.#endpoint = new Endpoint(target, limits, dialect(target));
    this.#provider = target.service.name;
  }

  override getLsParams(options: this["ParsedCallOptions"]): LangSmithParams {
    return { ...super.getLsParams(options), ls_provider: this.#provider };
  }

  override async _generate(...[messages, options]: Turn<this>): Promise<ChatResult> {
    return this.#turns.take(messages, options, (turn, settings) =>
      this._generateNonStreaming(turn, this.invocationParams(settings), settings),
    );
  }

  protected override async completionWithRetry(
    body: Body,
    call: CallOptions,
  ): ReturnType<Exchange> {
    return (await this.#endpoint.post(body, call)) as Awaited<ReturnType<Exchange>>;
  }
}

export const client: Client = {
  createModel: (target, limits) => new AnthropicModel(target, limits),
  replySettings: (_name, schema) => ({ outputConfig: { format: { type: "json_schema", schema } } }),
};
