import { z } from "zod";
import {
  eventStream,
  JsonObject,
  json,
  type Prompt,
  type Protocol,
  Text,
  TitledSchema,
} from "./protocol.ts";
import { geminiJsonSchemaObjections, geminiOpenApiObjections } from "./schema-rules.ts";

const PATH = /\/v1beta\/models\/([^/:]+):(generateContent|streamGenerateContent)$/;

const Content = z.object({
  role: z.string(),
  parts: z
    .array(
      z.object({
        text: z.string().optional(),
        functionResponse: z.object({ response: z.unknown() }).optional(),
      }),
    )
    .min(1),
});

const Declaration = z.object({ name: z.string(), parameters: JsonObject.optional() });

const Body = z.object({
  systemInstruction: z.object({ parts: Text }).optional(),
  contents: z.array(Content).min(1),
  tools: z.array(z.object({ functionDeclarations: z.array(Declaration) })).default([]),
  generationConfig: z
    .object({
      responseMimeType: z.string().optional(),
      responseSchema: TitledSchema.optional(),
      responseJsonSchema: TitledSchema.optional(),
    })
    .default({}),
});

const FINISH_REASONS = {
  stop: "STOP",
  tool_call: "STOP",
  cut_off: "MAX_TOKENS",
  refused: "SAFETY",
};

const ERROR_STATUSES: Record<number, string> = {
  400: "INVALID_ARGUMENT",
  401: "UNAUTHENTICATED",
  403: "PERMISSION_DENIED",
  404: "NOT_FOUND",
  429: "RESOURCE_EXHAUSTED",
  503: "UNAVAILABLE",
};

function readContent({ role, parts }: z.infer<typeof Content>): Prompt["messages"] {
  const results = parts.flatMap((part) => part.functionResponse ?? []);
  if (results.length > 0) {
    return results.map(({ response }) => ({ role: "tool", text: JSON.stringify(response) }));
  }
  return [{ role: role === "model" ? "assistant" : role, text: Text.parse(parts) }];
}

export const google: Protocol = {
  name: "google",
  path: PATH,

  read(raw, { path }) {
    const body = Body.parse(raw);
    const [, model = "", method] = PATH.exec(path) ?? [];
    const { responseMimeType, responseSchema, responseJsonSchema } = body.generationConfig;
    const schema = responseJsonSchema ?? responseSchema;
    const tools = body.tools.flatMap((tool) => tool.functionDeclarations);
    return {
      model,
      messages: [
        ...(body.systemInstruction ? [{ role: "system", text: body.systemInstruction.parts }] : []),
        ...body.contents.flatMap(readContent),
      ],
      schemaName: schema?.title,
      tools: tools.map((tool) => tool.name),
      stream: method === "streamGenerateContent",
      objections: [
        ...(schema && responseMimeType !== "application/json"
          ? ["A response schema needs responseMimeType 'application/json'."]
          : []),
        ...geminiJsonSchemaObjections(responseJsonSchema),
        ...[responseSchema, ...tools.map((tool) => tool.parameters)].flatMap(
          geminiOpenApiObjections,
        ),
      ],
    };
  },

  answer({ model, text, toolCalls, ending, usage }, stream) {
    const parts = [
      ...(text ? [{ text }] : []),
      ...toolCalls.map((functionCall) => ({ functionCall })),
    ];
    const response = {
      modelVersion: model,
      candidates: [
        {
          index: 0,
          finishReason: FINISH_REASONS[ending],
          // A blocked candidate has no content, and an empty one no parts.
          ...(ending !== "refused" && {
            content: { role: "model", ...(parts.length > 0 && { parts }) },
          }),
        },
      ],
      ...(usage && {
        usageMetadata: {
          promptTokenCount: usage.inputTokens,
          cachedContentTokenCount: usage.cachedTokens,
          candidatesTokenCount: usage.outputTokens - usage.reasoningTokens,
          thoughtsTokenCount: usage.reasoningTokens,
          totalTokenCount: usage.inputTokens + usage.outputTokens,
        },
      }),
    };
    return stream ? eventStream([response]) : json(response);
  },

  fail({ status, headers, message, code }) {
    const { "retry-after": seconds, ...otherHeaders } = headers ?? {};
    const details = [
      ...(code ? [{ "@type": "type.googleapis.com/google.rpc.ErrorInfo", reason: code }] : []),
      ...(seconds
        ? [{ "@type": "type.googleapis.com/google.rpc.RetryInfo", retryDelay: `${seconds}s` }]
        : []),
    ];
    const error = { code: status, message, status: ERROR_STATUSES[status] ?? "INTERNAL", details };
    return json({ error }, otherHeaders);
  },
};
