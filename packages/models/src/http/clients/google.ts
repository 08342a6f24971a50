import type { BindToolsInput, LangSmithParams } from "@langchain/core/language_models/chat_models";
import { AIMessage } from "@langchain/core/messages";
import type { ChatResult } from "@langchain/core/outputs";
import { convertToOpenAITool } from "@langchain/core/utils/function_calling";
import { ChatGoogleGenerativeAI } from "@langchain/google-genai";
import { z } from "zod";
import { HttpError } from "../sending/post-json.ts";
import type { Target } from "../service.ts";
import { type Client, COMMON_FIELDS, type Limits } from "./client.ts";
import { type Dialect, Endpoint } from "./endpoint.ts";
import { type Contents, fitHistory } from "./google-history.ts";
import { joinGoogle } from "./join-events.ts";
import { geminiThinking } from "./reasoning.ts";
import { portableSchema } from "./reply-schema.ts";
import { withNextDelivery } from "./terms.ts";
import { unparsedCall } from "./tool-calls.ts";
import { type Turn, Turns } from "./turns.ts";

type Request = ReturnType<ChatGoogleGenerativeAI["invocationParams"]>;
type Body = { contents: Contents; generationConfig: object };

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

function dialect({ id, model, baseUrl, key }: Target): Dialect<Body, unknown> {
  const url = `${baseUrl}/v1beta/models/${encodeURIComponent(id.replace(/^models\//, ""))}`;
  return {
    write: (body, { stream, effort, outputLimit, takesStore }) => ({
      url: `${url}:${stream ? "streamGenerateContent?alt=sse" : "generateContent"}`,
      headers: { "x-goog-api-key": key?.value ?? "" },
      body: {
        ...body,
        // Left out, it lets a paid project keep the code that it is sent.
        store: takesStore ? false : undefined,
        generationConfig: {
          ...body.generationConfig,
          maxOutputTokens: outputLimit,
          thinkingConfig: geminiThinking(model, effort, outputLimit),
        },
      },
    }),
    join: joinGoogle,
    reply: Reply,
    learn: (error, sent) => (sent.stream && lacksPath(error) ? withNextDelivery(sent) : undefined),
  };
}

/** A gateway may have no path for streams. Google's own 404 is about the model. */
function lacksPath(error: unknown): boolean {
  const isMissing = error instanceof HttpError && [404, 405].includes(error.status);
  return isMissing && !error.body.includes("NOT_FOUND");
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
  readonly #endpoint: Endpoint<Body, unknown>;
  readonly #turns: Turns;
  readonly #provider: string;

  constructor(target: Target, limits: Limits) {
    super({ ...COMMON_FIELDS, model: target.model, maxOutputTokens: limits.maxOutputTokens });
    this.#endpoint = new Endpoint(target, limits, dialect(target));
    this.#provider = target.service.name;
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
    return { ...super.getLsParams(options), ls_provider: this.#provider };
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
    return this.#turns.take(messages, options, (turn, settings) => {
      // LangChain doesn't pass the options on, so each call gets a view of the model that holds them.
      const completionWithRetry = async (body: Body): Promise<{ response: unknown }> => {
        const contents = fitHistory(body.contents, turn);
        return { response: await this.#endpoint.post({ ...body, contents }, settings) };
      };
      const call = Object.assign(Object.create(this), { completionWithRetry });
      return super._generate.call(call, turn, settings).then(withMalformedCalls);
    });
  }
}

export const client: Client = {
  createModel: (target, limits) => new GoogleModel(target, limits),
  replySettings: (_name, responseSchema) => ({ responseSchema }),
};
