import type { LangSmithParams } from "@langchain/core/language_models/chat_models";
import type { BaseMessage } from "@langchain/core/messages";
import type { ChatResult } from "@langchain/core/outputs";
import { ChatGoogleGenerativeAI } from "@langchain/google-genai";
import { z } from "zod";
import type { Target } from "../diagnose.ts";
import { postJson } from "../http.ts";
import {
  type Client,
  COMMON_FIELDS,
  type Limits,
  withHonestUsage,
  withoutEmptyReplies,
} from "./client.ts";

type Request = ReturnType<ChatGoogleGenerativeAI["invocationParams"]>;
type Result = Awaited<ReturnType<ChatGoogleGenerativeAI["completionWithRetry"]>>;

/** LangChain throws on a candidate without content, which is how Gemini refuses. */
const Candidate = z.looseObject({
  content: z.looseObject({}).default({}),
  finishReason: z.string().default("FINISH_REASON_UNSPECIFIED"),
});

const Reply = z.union([
  z.looseObject({ candidates: z.array(Candidate).min(1) }),
  // A blocked prompt gets no candidate at all.
  z
    .looseObject({ promptFeedback: z.object({ blockReason: z.string() }) })
    .transform((reply) => withCandidate(reply, reply.promptFeedback.blockReason)),
  z.looseObject({ usageMetadata: z.looseObject({}) }).transform((reply) => withCandidate(reply)),
]);

function withCandidate(reply: object, finishReason?: string): object {
  return { ...reply, candidates: [Candidate.parse({ finishReason })] };
}

class GoogleModel extends ChatGoogleGenerativeAI {
  readonly #target: Target;
  readonly #limits: Limits;
  readonly #signal: AbortSignal | undefined;

  constructor(target: Target, limits: Limits, signal?: AbortSignal) {
    super({ ...COMMON_FIELDS, model: target.id, maxOutputTokens: limits.maxOutputTokens });
    this.#target = target;
    this.#limits = limits;
    this.#signal = signal;
  }

  override getLsParams(options: this["ParsedCallOptions"]): LangSmithParams {
    return { ...super.getLsParams(options), ls_provider: "google" };
  }

  /** Sends the schema as JSON Schema; LangChain would send it as the older OpenAPI subset. */
  override invocationParams(options?: this["ParsedCallOptions"]): Request {
    const params = super.invocationParams(options && { ...options, responseSchema: undefined });
    const responseJsonSchema = options?.responseSchema;
    const clashesWithTools = params.tools && /^gemini-[12]\./.test(this.model);
    if (!responseJsonSchema || clashesWithTools) return params;
    const format = { responseMimeType: "application/json", responseJsonSchema };
    return { ...params, generationConfig: { ...params.generationConfig, ...format } };
  }

  override async _generate(
    messages: BaseMessage[],
    options: this["ParsedCallOptions"],
  ): Promise<ChatResult> {
    // LangChain doesn't pass the signal on, so each call gets an instance that holds it.
    const call = new GoogleModel(this.#target, this.#limits, options.signal);
    return withHonestUsage(
      await super._generate.call(call, withoutEmptyReplies(messages), options),
    );
  }

  override async completionWithRetry(body: unknown): Promise<Result> {
    const { baseUrl, key } = this.#target;
    const url = `${baseUrl}/v1beta/models/${encodeURIComponent(this.model)}:generateContent`;
    const headers = { "x-goog-api-key": key?.value ?? "" };
    const response = await postJson({ url, headers, body, signal: this.#signal }, Reply);
    return { response } as Result;
  }
}

export const client: Client = {
  createModel: (target, limits) => new GoogleModel(target, limits),
  replySettings: (_name, responseSchema) => ({ responseSchema }),
};
