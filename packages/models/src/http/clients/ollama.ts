import type { ChatResult } from "@langchain/core/outputs";
import { ChatOllama, type ChatOllamaInput } from "@langchain/ollama";
import { z } from "zod";
import { postJson } from "../post-json.ts";
import type { Target } from "../service.ts";
import { type Client, COMMON_FIELDS, type Limits } from "./client.ts";
import { type Turn, Turns } from "./turns.ts";

const Reply = z.looseObject({ message: z.looseObject({}), done: z.literal(true) });

/** Without the last two, Ollama silently drops the start of a prompt that doesn't fit. */
const REQUEST_FIELDS = { stream: false, truncate: false, shift: false };

class OllamaModel extends ChatOllama {
  readonly #fields: ChatOllamaInput;
  // A schema becomes a grammar, which leaves the model no way to call a tool.
  readonly #turns = new Turns({ exclusiveSchema: "format" });

  constructor({ id, baseUrl }: Target, { maxOutputTokens, contextWindow }: Limits) {
    const limits = { numCtx: contextWindow ?? undefined, numPredict: maxOutputTokens };
    const fields = { ...COMMON_FIELDS, ...limits, model: id, baseUrl };
    super(fields);
    this.#fields = fields;
  }

  override async _generate(...[messages, options]: Turn<this>): Promise<ChatResult> {
    // LangChain doesn't pass the signal on, so each call gets a client whose `fetch` holds it.
    const call = new ChatOllama({
      ...this.#fields,
      fetch: async (_url, init): Promise<Response> => {
        const body = { ...JSON.parse(String(init?.body)), ...REQUEST_FIELDS };
        const url = `${this.baseUrl}/api/chat`;
        return Response.json(
          await postJson({ url, headers: {}, body, signal: options.signal }, Reply),
        );
      },
    });
    return this.#turns.take(messages, options, (...turn) => call._generate(...turn));
  }
}

export const client: Client = {
  createModel: (target, limits) => new OllamaModel(target, limits),
  replySettings: (_name, format) => ({ format }),
};
