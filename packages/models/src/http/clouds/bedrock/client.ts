import type { ConverseCommandInput as Body } from "@aws-sdk/client-bedrock-runtime";
import { ChatBedrockConverse } from "@langchain/aws";
import type { BindToolsInput, LangSmithParams } from "@langchain/core/language_models/chat_models";
import { AIMessage } from "@langchain/core/messages";
import type { ChatResult } from "@langchain/core/outputs";
import { convertToOpenAITool } from "@langchain/core/utils/function_calling";
import { type Client, COMMON_FIELDS, type Limits } from "../../clients/client.ts";
import { type Dialect, Endpoint, type RequestSettings } from "../../clients/endpoint.ts";
import { anthropicEffort, openAiEffort } from "../../clients/reasoning.ts";
import { portableSchema } from "../../clients/reply-schema.ts";
import { type Terms, withNextDelivery } from "../../clients/terms.ts";
import { unparsedCall } from "../../clients/tool-calls.ts";
import { type Turn, Turns } from "../../clients/turns.ts";
import { readComplaint } from "../../sending/complaint.ts";
import { HttpError } from "../../sending/post-json.ts";
import type { Target } from "../../service.ts";
import { openBedrock } from "./connection.ts";
import { fitMessages, prepareHistory } from "./history.ts";
import type { ConverseReply } from "./reply.ts";

/** In LangChain's normalised words. Any other reason means that the reply is not whole. */
const FINISH_REASONS: Record<string, string> = {
  end_turn: "stop",
  stop_sequence: "stop",
  tool_use: "tool_call",
  malformed_tool_use: "tool_call",
  max_tokens: "length",
  model_context_window_exceeded: "length",
  content_filtered: "refusal",
  guardrail_intervened: "refusal",
  refusal: "refusal",
};

/** Converse hands these to the model as they are, so each maker's own words apply. */
function effortFields(
  model: string,
  effort: Parameters<typeof openAiEffort>[1],
): object | undefined {
  const forClaude = anthropicEffort(model, effort);
  if (forClaude) return { output_config: { effort: forClaude } };
  const forOpenAi = openAiEffort(model.split("openai.")[1] ?? "", effort);
  return forOpenAi ? { reasoning_effort: forOpenAi } : undefined;
}

function learn(error: unknown, sent: RequestSettings): Partial<Terms> | undefined {
  if (!(error instanceof HttpError)) return undefined;
  const { status, said } = readComplaint(error);
  // Streaming is a right of its own, and a gateway may have no path for it.
  const lacksPath = [404, 405].includes(status) && !error.headers["x-amzn-errortype"];
  if (sent.stream && (lacksPath || said.includes("InvokeModelWithResponseStream"))) {
    return withNextDelivery(sent);
  }
  if (status !== 400) return undefined;
  const limit = /exceeds the model limit of (\d+)/.exec(said)?.[1];
  if (limit) return { mostOutput: Number(limit) };
  const isAboutSchema = /output.?config|text.?format/i.test(said) && !/effort/.test(said);
  return isAboutSchema ? { takesSchema: false } : undefined;
}

function dialect(target: Target): Dialect<Body, ConverseReply> {
  return {
    write: (body, { stream, effort, outputLimit, takesSchema }) => ({
      url: stream ? "converse-stream" : "converse",
      headers: {},
      body: {
        ...body,
        modelId: target.id,
        inferenceConfig: { maxTokens: outputLimit },
        additionalModelRequestFields: effortFields(target.model, effort),
        outputConfig: takesSchema ? body.outputConfig : undefined,
      },
    }),
    post: openBedrock(target),
    learn,
  };
}

/** LangChain has no name for how a reply ended, and drops a call that it can't read. */
function withEnding(result: ChatResult): ChatResult {
  for (const { message } of result.generations) {
    if (!AIMessage.isInstance(message)) continue;
    const { stopReason, malformedCalls } = message.response_metadata as ConverseReply;
    const isMalformed = stopReason === "malformed_tool_use";
    const calls = malformedCalls.length === 0 && isMalformed ? [""] : malformedCalls;
    message.invalid_tool_calls = calls.map(unparsedCall);
    const normalized_finish_reason = FINISH_REASONS[stopReason] ?? "length";
    message.response_metadata = { stop_reason: stopReason, normalized_finish_reason };
  }
  return result;
}

/** Bedrock's Converse API, which is one format for all its makers' models. */
class BedrockModel extends ChatBedrockConverse {
  readonly #endpoint: Endpoint<Body, ConverseReply>;
  // Converse can't define tools and forbid their use, and few models take a schema beside them.
  readonly #turns = new Turns({ exclusiveSchema: "outputConfig" });

  constructor(target: Target, limits: Limits) {
    // Each call gets its client below, and the region is that client's concern.
    super({ ...COMMON_FIELDS, model: target.model, region: "unused", client: {} as never });
    this.#endpoint = new Endpoint(target, limits, dialect(target));
  }

  override bindTools(
    tools: BindToolsInput[],
    options?: Partial<this["ParsedCallOptions"]>,
  ): ReturnType<ChatBedrockConverse["bindTools"]> {
    const portable = tools.map((tool) => {
      const { parameters, ...named } = convertToOpenAITool(tool).function;
      return {
        type: "function",
        function: { ...named, parameters: portableSchema({ ...parameters }) },
      };
    });
    return super.bindTools(portable, options);
  }

  /** LangChain throws on "none", and on "auto" for a model that it doesn't know. */
  override invocationParams(
    options?: this["ParsedCallOptions"],
  ): ReturnType<ChatBedrockConverse["invocationParams"]> {
    return super.invocationParams(options && { ...options, tool_choice: undefined });
  }

  override getLsParams(options: this["ParsedCallOptions"]): LangSmithParams {
    return { ...super.getLsParams(options), ls_provider: "bedrock" };
  }

  override async _generate(...[messages, options]: Turn<this>): Promise<ChatResult> {
    return this.#turns.take(messages, options, (turn, settings) => {
      const { outputConfig } = settings as Pick<Body, "outputConfig">;
      // LangChain doesn't pass the options on, so each call gets a view of the model that holds them.
      const send = ({ input }: { input: Body }): Promise<ConverseReply> => {
        const body = { ...input, messages: fitMessages(input.messages ?? []), outputConfig };
        return this.#endpoint.post(body, settings);
      };
      const call = Object.assign(Object.create(this), { client: { send } });
      return super._generate.call(call, prepareHistory(turn), settings).then(withEnding);
    });
  }
}

export const client: Client = {
  createModel: (target, limits) => new BedrockModel(target, limits),
  replySettings(name, schema) {
    const structure = { jsonSchema: { name, schema: JSON.stringify(schema) } };
    return { outputConfig: { textFormat: { type: "json_schema", structure } } };
  },
};
