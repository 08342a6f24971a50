import type { LangSmithParams } from "@langchain/core/language_models/chat_models";
import type { BaseMessage } from "@langchain/core/messages";
import type { ChatResult } from "@langchain/core/outputs";
import { ChatOpenAICompletions, type OpenAIClient } from "@langchain/openai";
import { readComplaint } from "../sending/complaint.ts";
import { HttpError } from "../sending/post-json.ts";
import type { Target } from "../service.ts";
import {
  Completion,
  callIdsIn,
  Echo,
  readCalls,
  wireMessages,
  withMisplacedAnswer,
  withNewCallIds,
} from "./chat-wire.ts";
import { COMMON_FIELDS, type Limits } from "./client.ts";
import { type CallOptions, type Dialect, Endpoint, toCallOptions } from "./endpoint.ts";
import { joinChat } from "./join-events.ts";
import { openAiEffort } from "./reasoning.ts";
import { ResponsesModel } from "./responses.ts";
import { rejectsTools } from "./tool-calls.ts";
import { type Turn, Turns } from "./turns.ts";

type Request = OpenAIClient.Chat.ChatCompletionCreateParams;
type CallRequestOptions = CallOptions & { body?: unknown; usedCallIds?: string[] };

/** From GPT-5.4 on, a model that reasons calls tools only through the Responses API. */
const TOOLS_NEED_RESPONSES = /^gpt-(5\.([4-9]|\d\d)|[6-9])(?!.*chat)/;

function dialect({ service, model, baseUrl, key }: Target): Dialect<Request, Completion> {
  const headers: Record<string, string> = key ? { authorization: `Bearer ${key.value}` } : {};
  return {
    write({ max_tokens, max_completion_tokens: _, ...body }, settings) {
      const usesOldName = (max_tokens !== undefined) !== settings.renamesLimit;
      // Mistral counts a stream's tokens unasked, and refuses to be asked.
      const asksForUsage = settings.delivery === "stream" && service.name !== "mistral";
      return {
        url: `${baseUrl}/chat/completions`,
        headers,
        body: {
          ...body,
          [usesOldName ? "max_tokens" : "max_completion_tokens"]: settings.outputLimit,
          stream: settings.stream || undefined,
          stream_options: asksForUsage ? { include_usage: true } : undefined,
          reasoning_effort: openAiEffort(model, settings.effort),
          // Without the schema, the model relies on the prompt's description of it.
          response_format: settings.takesSchema ? body.response_format : undefined,
        },
      };
    },
    join: joinChat,
    reply: Completion,
  };
}

/** A gateway may serve Chat Completions alone. */
function lacksResponses(error: unknown): boolean {
  return error instanceof HttpError && [404, 405, 501].includes(error.status);
}

/** OpenAI's Chat Completions, which Groq, Mistral and most local servers speak too. */
export class ChatCompletionsModel extends ChatOpenAICompletions {
  readonly #target: Target;
  readonly #turns: Turns;
  readonly #responses: ResponsesModel | undefined;
  readonly #endpoint: Endpoint<Request, Completion>;

  constructor(target: Target, { maxOutputTokens }: Limits) {
    super({ ...COMMON_FIELDS, model: target.model, maxTokens: maxOutputTokens });
    this.#target = target;
    this.#endpoint = new Endpoint(target, { maxOutputTokens }, dialect(target));
    const isOpenAi = target.service.servesOpenAi;
    if (isOpenAi && TOOLS_NEED_RESPONSES.test(target.model)) {
      this.#responses = new ResponsesModel(target, { maxOutputTokens });
    }
    this.#turns = new Turns({
      // Elsewhere a schema beside tools is refused, or stops the model from calling them.
      exclusiveSchema: isOpenAi ? undefined : "response_format",
      rejects: (error) => rejectsTools(error) || (!!this.#responses && lacksResponses(error)),
    });
    // Strict tools may have no optional arguments, and LangChain turns that on beside a schema.
    this.supportsStrictToolCalling = false;
  }

  override getLsParams(options: this["ParsedCallOptions"]): LangSmithParams {
    return { ...super.getLsParams(options), ls_provider: this.#target.service.name };
  }

  override async _generate(...[messages, options]: Turn<this>): Promise<ChatResult> {
    return this.#turns.take(messages, options, (turn, settings) => {
      if (this.#responses && settings.tools) return this.#responses._generate(turn, settings);
      const body = { messages: wireMessages(turn, this.model) };
      const request = { ...toCallOptions(settings), body, usedCallIds: callIdsIn(messages) };
      return super._generate(turn, { ...settings, options: request });
    });
  }

  protected override _convertCompletionsMessageToBaseMessage(
    message: OpenAIClient.ChatCompletionMessage,
    completion: OpenAIClient.ChatCompletion,
  ): BaseMessage {
    // Given only malformed calls, LangChain would print advice to upgrade it.
    const { tool_calls: calls, ...rest } = message;
    const reply = super._convertCompletionsMessageToBaseMessage(rest, completion);
    const read = readCalls(calls ?? []);
    if (read.tool_calls?.length) {
      Object.assign(reply.additional_kwargs, Echo.safeParse(message).data);
    }
    return Object.assign(reply, read);
  }

  // `never` fits both of the base's overloads; its streaming is off, so only one is ever called.
  override async completionWithRetry(
    request: Request,
    options: CallRequestOptions = {},
  ): Promise<never> {
    const body = { ...request, ...(options.body as Partial<Request>) } as Request;
    const completion = await this.#post(body, options);
    return withNewCallIds(completion, options.usedCallIds ?? []) as never;
  }

  async #post(body: Request, call: CallOptions): Promise<Completion> {
    try {
      const completion = await this.#endpoint.post(body, call);
      return body.response_format ? withMisplacedAnswer(completion) : completion;
    } catch (error) {
      const content =
        error instanceof HttpError ? readComplaint(error).failedGeneration : undefined;
      if (content === undefined || body.tools) throw error;
      return Completion.parse({ choices: [{ message: { content }, finish_reason: "error" }] });
    }
  }
}
