import type { LangSmithParams } from "@langchain/core/language_models/chat_models";
import type { BaseMessage } from "@langchain/core/messages";
import type { ChatResult } from "@langchain/core/outputs";
import { ChatOpenAICompletions, type OpenAIClient } from "@langchain/openai";
import { readComplaint } from "../complaint.ts";
import { HttpError, postJson } from "../post-json.ts";
import type { Target } from "../service.ts";
import {
  Completion,
  callIdsIn,
  Echo,
  readCalls,
  wireMessages,
  withNewCallIds,
} from "./chat-wire.ts";
import { COMMON_FIELDS, type Limits } from "./client.ts";
import { ResponsesModel } from "./responses.ts";
import { rejectsTools } from "./tool-calls.ts";
import { type Turn, Turns } from "./turns.ts";

type Request = OpenAIClient.Chat.ChatCompletionCreateParams;
type CallRequestOptions = OpenAIClient.RequestOptions & { usedCallIds?: string[] };

/** From GPT-5.4 on, a model that reasons calls tools only through the Responses API. */
const TOOLS_NEED_RESPONSES = /^gpt-(5\.([4-9]|\d\d)|[6-9])(?!.*chat)/;

const ABOUT_THE_SCHEMA = /response.format|json.schema|structured.output|grammar|guided/i;

function rejectsSchema(error: unknown): boolean {
  if (!(error instanceof HttpError)) return false;
  const { status, said } = readComplaint(error);
  return [400, 422, 500, 501].includes(status) && ABOUT_THE_SCHEMA.test(said);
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
  #takesSchema = true;

  constructor(target: Target, { maxOutputTokens }: Limits) {
    super({ ...COMMON_FIELDS, model: target.id, maxTokens: maxOutputTokens });
    this.#target = target;
    const isOpenAi = target.service.name === "openai";
    if (isOpenAi && TOOLS_NEED_RESPONSES.test(target.id)) {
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
      const request: CallRequestOptions = { body, usedCallIds: callIdsIn(messages) };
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

  // `never` fits both of the base's overloads; streaming is off, so only one is ever called.
  override async completionWithRetry(
    request: Request,
    options?: CallRequestOptions,
  ): Promise<never> {
    const body = { ...request, ...(options?.body as Partial<Request>) } as Request;
    const completion = await this.#complete(body, options?.signal);
    return withNewCallIds(completion, options?.usedCallIds ?? []) as never;
  }

  /** Where the schema can't be sent, the model relies on the prompt's description of it. */
  async #complete(request: Request, signal: AbortSignal | null | undefined): Promise<Completion> {
    const { response_format, ...plain } = request;
    if (!response_format || !this.#takesSchema) return this.#post(plain, signal);
    try {
      return await this.#post(request, signal);
    } catch (error) {
      if (!rejectsSchema(error)) throw error;
      this.#takesSchema = false;
      return this.#post(plain, signal);
    }
  }

  async #post(body: Request, signal: AbortSignal | null | undefined): Promise<Completion> {
    const { baseUrl, key } = this.#target;
    const headers: Record<string, string> = key ? { authorization: `Bearer ${key.value}` } : {};
    const url = `${baseUrl}/chat/completions`;
    try {
      return await postJson({ url, headers, body, signal }, Completion);
    } catch (error) {
      const content =
        error instanceof HttpError ? readComplaint(error).failedGeneration : undefined;
      if (content === undefined || body.tools) throw error;
      return Completion.parse({ choices: [{ message: { content }, finish_reason: "error" }] });
    }
  }
}
