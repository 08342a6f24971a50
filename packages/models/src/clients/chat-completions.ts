import type { LangSmithParams } from "@langchain/core/language_models/chat_models";
import type { BaseMessage } from "@langchain/core/messages";
import type { ChatResult } from "@langchain/core/outputs";
import { ChatOpenAICompletions, type OpenAIClient } from "@langchain/openai";
import { z } from "zod";
import { readComplaint } from "../complaint.ts";
import type { Target } from "../diagnose.ts";
import { HttpError, postJson } from "../http.ts";
import { COMMON_FIELDS, type Limits, withHonestUsage, withoutEmptyReplies } from "./client.ts";

type Request = OpenAIClient.Chat.ChatCompletionCreateParams;

/** Other servers' words for OpenAI's finish reasons. */
const FINISH_SYNONYMS = new Map([
  ["eos", "stop"],
  ["eos_token", "stop"],
  ["end_turn", "stop"],
  ["stop_sequence", "stop"],
  ["max_tokens", "length"],
  ["model_length", "length"],
]);

const Choice = z.looseObject({
  message: z
    .looseObject({})
    .nullish()
    .transform((message) => ({ ...message, role: "assistant" })),
  finish_reason: z
    .string()
    .nullish()
    .transform((reason) => FINISH_SYNONYMS.get(reason ?? "") ?? reason),
});

const Completion = z.looseObject({
  choices: z
    .array(Choice)
    .transform((choices) =>
      choices.length > 0 ? choices : [Choice.parse({ finish_reason: "none" })],
    ),
});
type Completion = z.infer<typeof Completion>;

const ABOUT_THE_SCHEMA = /response.format|json.schema|structured.output|grammar|guided/i;

function rejectsSchema(error: unknown): boolean {
  if (!(error instanceof HttpError)) return false;
  const { status, message, codes } = readComplaint(error);
  return [400, 422, 500, 501].includes(status) && ABOUT_THE_SCHEMA.test(`${codes} ${message}`);
}

/** OpenAI's Chat Completions, which Groq, Mistral and most local servers speak too. */
export class ChatCompletionsModel extends ChatOpenAICompletions {
  readonly #target: Target;
  #takesSchema = true;

  constructor(target: Target, { maxOutputTokens }: Limits) {
    super({ ...COMMON_FIELDS, model: target.id, maxTokens: maxOutputTokens });
    this.#target = target;
    // Strict tools may have no optional arguments, and LangChain turns that on beside a schema.
    this.supportsStrictToolCalling = false;
  }

  override getLsParams(options: this["ParsedCallOptions"]): LangSmithParams {
    return { ...super.getLsParams(options), ls_provider: this.#target.provider };
  }

  override async _generate(
    messages: BaseMessage[],
    options: this["ParsedCallOptions"],
  ): Promise<ChatResult> {
    return withHonestUsage(await super._generate(withoutEmptyReplies(messages), options));
  }

  // `never` fits both of the base's overloads; streaming is off, so only one is ever called.
  override async completionWithRetry(
    request: Request,
    options?: OpenAIClient.RequestOptions,
  ): Promise<never> {
    return (await this.#complete(request, options?.signal)) as never;
  }

  /** Where the schema can't be sent, the prompt's description of it has to do. */
  async #complete(request: Request, signal: AbortSignal | null | undefined): Promise<Completion> {
    const { response_format, ...plain } = request;
    // Elsewhere a schema beside tools is refused, or stops the model from calling them.
    const clashesWithTools = request.tools && this.#target.provider !== "openai";
    if (!response_format || !this.#takesSchema || clashesWithTools)
      return this.#post(plain, signal);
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
    try {
      return await postJson(
        { url: `${baseUrl}/chat/completions`, headers, body, signal },
        Completion,
      );
    } catch (error) {
      const content =
        error instanceof HttpError ? readComplaint(error).failedGeneration : undefined;
      if (content === undefined) throw error;
      return Completion.parse({ choices: [{ message: { content }, finish_reason: "error" }] });
    }
  }
}
