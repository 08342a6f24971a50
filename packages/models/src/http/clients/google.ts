import type { BindToolsInput, LangSmithParams } from "@langchain/core/language_models/chat_models";
import { AIMessage } from "@langchain/core/messages";
import type { ChatResult } from "@langchain/core/outputs";
import { convertToOpenAITool } from "@langchain/core/utils/function_calling";
import { ChatGoogleGenerativeAI } from "@langchain/google-genai";
import { z } from "zod";
import { postJson } from "../post-json.ts";
import { portableSchema } from "../reply-schema.ts";
import type { Target } from "../service.ts";
import { type Client, COMMON_FIELDS, type Limits } from "./client.ts";
import { unparsedCall } from "./tool-calls.ts";
import { type Turn, Turns } from "./turns.ts";

type Request = ReturnType<ChatGoogleGenerativeAI["invocationParams"]>;
type Body = { contents: { role: string; parts: object[] }[] };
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

/** Gemini wants the results of one turn's calls in one message; LangChain gives each its own. */
function withJoinedResults(body: Body): Body {
  const contents: Body["contents"] = [];
  const isResult = (part: object): boolean => "functionResponse" in part;
  for (const { role, parts } of body.contents) {
    const last = contents.at(-1);
    if (last?.parts.every(isResult) && parts.every(isResult)) last.parts = last.parts.concat(parts);
    else contents.push({ role, parts });
  }
  return { ...body, contents };
}

/** Gemini withholds a malformed call, and only its finish reason tells of it. */
function withMalformedCalls(result: ChatResult): ChatResult {
  for (const { message, generationInfo } of result.generations) {
    if (generationInfo?.finishReason !== "MALFORMED_FUNCTION_CALL") continue;
    if (!AIMessage.isInstance(message)) continue;
    message.invalid_tool_calls = [unparsedCall(String(generationInfo.finishMessage ?? ""))];
  }
  return result;
}

class GoogleModel extends ChatGoogleGenerativeAI {
  readonly #target: Target;
  readonly #limits: Limits;
  readonly #signal: AbortSignal | undefined;
  readonly #turns: Turns;

  constructor(target: Target, limits: Limits, signal?: AbortSignal) {
    super({ ...COMMON_FIELDS, model: target.id, maxOutputTokens: limits.maxOutputTokens });
    this.#target = target;
    this.#limits = limits;
    this.#signal = signal;
    const isOlder = /^(gemini-[12]\.|gemma)/.test(this.model);
    this.#turns = new Turns({ exclusiveSchema: isOlder ? "responseSchema" : undefined });
  }

  /** Declares the tools in JSON Schema; LangChain's OpenAPI subset has no nullable argument. */
  override bindTools(
    tools: BindToolsInput[],
    options?: Partial<this["ParsedCallOptions"]>,
  ): ReturnType<ChatGoogleGenerativeAI["bindTools"]> {
    const functionDeclarations = tools.map((tool) => {
      const { name, description, parameters } = convertToOpenAITool(tool).function;
      return { name, description, parametersJsonSchema: portableSchema({ ...parameters }) };
    });
    return super.bindTools(tools.length > 0 ? [{ functionDeclarations }] : [], options);
  }

  override getLsParams(options: this["ParsedCallOptions"]): LangSmithParams {
    return { ...super.getLsParams(options), ls_provider: "google" };
  }

  /** Sends the schema as JSON Schema; LangChain would send it as the older OpenAPI subset. */
  override invocationParams(options?: this["ParsedCallOptions"]): Request {
    const params = super.invocationParams(options && { ...options, responseSchema: undefined });
    const responseJsonSchema = options?.responseSchema;
    if (!responseJsonSchema) return params;
    const format = { responseMimeType: "application/json", responseJsonSchema };
    return { ...params, generationConfig: { ...params.generationConfig, ...format } };
  }

  override async _generate(...[messages, options]: Turn<this>): Promise<ChatResult> {
    // LangChain doesn't pass the signal on, so each call gets an instance that holds it.
    const call = new GoogleModel(this.#target, this.#limits, options.signal);
    return this.#turns.take(messages, options, (...turn) =>
      super._generate.call(call, ...turn).then(withMalformedCalls),
    );
  }

  override async completionWithRetry(request: unknown): Promise<Result> {
    const body = withJoinedResults(request as Body);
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
