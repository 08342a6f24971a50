import { AIMessage, type BaseMessage } from "@langchain/core/messages";
import type { ChatResult } from "@langchain/core/outputs";
import { ChatOllama, type ChatOllamaInput } from "@langchain/ollama";
import { z } from "zod";
import type { Target } from "../service.ts";
import { type Client, COMMON_FIELDS, type Limits } from "./client.ts";
import { type Dialect, Endpoint } from "./endpoint.ts";
import { joinOllama } from "./join-events.ts";
import { ollamaThink } from "./reasoning.ts";
import { type Turn, Turns } from "./turns.ts";

const Reply = z.looseObject({ message: z.looseObject({}), done: z.literal(true) });

type Body = { options: object; messages: { tool_calls?: unknown[] }[] };

/** Without these, Ollama silently drops the start of a prompt that doesn't fit. */
const KEEP_THE_PROMPT = { truncate: false, shift: false };

function dialect(
  { model, baseUrl }: Target,
  { maxOutputTokens = 0 }: Limits,
): Dialect<Body, unknown> {
  return {
    write: (body, { stream, effort, outputLimit }) => ({
      url: `${baseUrl}/api/chat`,
      headers: {},
      body: {
        ...body,
        ...KEEP_THE_PROMPT,
        stream,
        // By the usual limit, so that more room for a cut-off answer isn't spent on thinking.
        think: ollamaThink(model, effort, maxOutputTokens),
        options: { ...body.options, num_predict: outputLimit },
      },
    }),
    join: joinOllama,
    reply: Reply,
  };
}

/** LangChain drops the thinking that led to a call, which the model's next turn builds on. */
function withThinking(body: Body, history: BaseMessage[]): Body {
  const replies = history.filter(AIMessage.isInstance).filter((reply) => reply.tool_calls?.length);
  const messages = body.messages.map((message) =>
    message.tool_calls?.length
      ? { ...message, thinking: replies.shift()?.additional_kwargs.reasoning_content }
      : message,
  );
  return { ...body, messages };
}

class OllamaModel extends ChatOllama {
  readonly #fields: ChatOllamaInput;
  readonly #endpoint: Endpoint<Body, unknown>;
  // A schema becomes a grammar, which leaves the model no way to call a tool.
  readonly #turns = new Turns({ exclusiveSchema: "format" });

  constructor(target: Target, limits: Limits) {
    const sizes = { numCtx: limits.contextWindow ?? undefined, numPredict: limits.maxOutputTokens };
    const fields = { ...COMMON_FIELDS, ...sizes, model: target.model, baseUrl: target.baseUrl };
    super(fields);
    this.#fields = fields;
    this.#endpoint = new Endpoint(target, limits, dialect(target, limits));
  }

  override async _generate(...[messages, options]: Turn<this>): Promise<ChatResult> {
    return this.#turns.take(messages, options, (turn, settings) => {
      // LangChain doesn't pass the options on, so each call gets a client whose `fetch` holds them.
      const fetch = async (_url: unknown, init?: RequestInit): Promise<Response> => {
        const body = withThinking(JSON.parse(String(init?.body)), turn);
        return Response.json(await this.#endpoint.post(body, settings));
      };
      return new ChatOllama({ ...this.#fields, fetch })._generate(turn, settings);
    });
  }
}

export const client: Client = {
  createModel: (target, limits) => new OllamaModel(target, limits),
  replySettings: (_name, format) => ({ format }),
};
