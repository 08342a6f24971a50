import { ChatAnthropic } from "@langchain/anthropic";
import type { ChatResult } from "@langchain/core/outputs";
import { z } from "zod";
import { postJson } from "../post-json.ts";
import type { Target } from "../service.ts";
import { type Client, COMMON_FIELDS, type Limits } from "./client.ts";
import { type Turn, Turns } from "./turns.ts";

/** The version that LangChain's converters are written for; a test keeps the two in step. */
const API_VERSION = "2026-10-21";

const Reply = z.looseObject({ content: z.array(z.looseObject({ type: z.string() })) });

type Exchange = ChatAnthropic["completionWithRetry"];

class AnthropicModel extends ChatAnthropic {
  readonly #target: Target;
  readonly #turns = new Turns();

  constructor(target: Target, { maxOutputTokens }: Limits) {
    super({ ...COMMON_FIELDS, model: target.id, maxTokens: maxOutputTokens });
    this.#target = target;
  }

  override async _generate(...[messages, options]: Turn<this>): Promise<ChatResult> {
    return this.#turns.take(messages, options, (...turn) => super._generate(...turn));
  }

  protected override async completionWithRetry(
    ...[{ betas, ...body }, { signal }]: Parameters<Exchange>
  ): ReturnType<Exchange> {
    const { baseUrl, key } = this.#target;
    const headers = {
      "x-api-key": key?.value ?? "",
      "anthropic-version": API_VERSION,
      ...(betas?.length > 0 && { "anthropic-beta": betas.join(",") }),
    };
    const url = `${baseUrl}/v1/messages`;
    const reply: unknown = await postJson({ url, headers, body, signal }, Reply);
    return reply as Awaited<ReturnType<Exchange>>;
  }
}

export const client: Client = {
  createModel: (target, limits) => new AnthropicModel(target, limits),
  replySettings: (_name, schema) => ({ outputConfig: { format: { type: "json_schema", schema } } }),
};
