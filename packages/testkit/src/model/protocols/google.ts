import { z } from "zod";
import {
  eventStream,
  JsonObject,
  json,
  type Prompt,
  type Protocol,
  Text,
  TitledSchema,
  toPieces,
} from "./protocol.ts";
import { geminiJsonSchemaObjections, geminiOpenApiObjections } from "./schema-rules.ts";
import { findMalformed, objectIf, pairingObjections, SIGNATURE } from "./tool-rules.ts";

const PATH = /\/v1beta\/models\/([^/:]+):(generateContent|streamGenerateContent)$/;

/** From 3.5 on, Gemini gives each call an id, and answers nothing unless it gets them back. */
const WITH_CALL_IDS = /^gemini-(3\.[5-9]|[4-9]|.*-latest)/;

const Call = z.object({ name: z.string(), id: z.string().optional() });

const Thinking = z.object({
  includeThoughts: z.boolean().optional(),
  thinkingLevel: z.string().optional(),
  thinkingBudget: z.int().optional(),
});

const Content = z.object({
  role: z.string(),
  parts: z
    .array(
      z.object({
        text: z.string().optional(),
        functionCall: Call.optional(),
        functionResponse: Call.extend({ response: JsonObject }).optional(),
        thoughtSignature: z.string().optional(),
      }),
    )
    .min(1),
});

const Declaration = z.object({
  name: z.string(),
  parameters: JsonObject.optional(),
  parametersJsonSchema: JsonObject.optional(),
});

const Body = z.object({
  systemInstruction: z.object({ parts: Text }).optional(),
  contents: z.array(Content).min(1),
  tools: z.array(z.object({ functionDeclarations: z.array(Declaration) })).default([]),
  toolConfig: z.object({ functionCallingConfig: z.object({ mode: z.string() }) }).optional(),
  generationConfig: z
    .object({
      maxOutputTokens: z.int().positive().optional(),
      thinkingConfig: Thinking.optional(),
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

function toolObjections(body: z.infer<typeof Body>, model: string, hasIds: boolean): string[] {
  const { contents, tools, generationConfig } = body;
  const label = (call?: z.infer<typeof Call>): string[] => (call ? [call.id ?? call.name] : []);
  const steps = contents.map(({ parts }) => ({
    calls: parts.flatMap((part) => label(part.functionCall)),
    results: parts.flatMap((part) => label(part.functionResponse)),
  }));
  const calls = contents.flatMap(({ parts }) => parts.flatMap((part) => part.functionCall ?? []));
  const firstCalls = contents.flatMap(({ parts }) => parts.find((part) => part.functionCall) ?? []);
  return [
    ...pairingObjections(steps),
    ...objectIf(hasIds && calls.some(({ id }) => !id), "A functionCall needs its id."),
    ...objectIf(
      steps.some(({ calls }, at) => calls.length !== (steps[at + 1]?.results.length ?? 0)),
      "The number of function response parts must equal the number of function call parts.",
    ),
    ...objectIf(
      firstCalls.some((part) => part.thoughtSignature !== SIGNATURE),
      "Function call is missing a thought_signature.",
    ),
    ...objectIf(
      /^gemini-[12]\./.test(model) && tools.length > 0 && generationConfig.responseMimeType,
      "Function calling with a response mime type: 'application/json' is unsupported",
    ),
  ];
}

function thinkingObjections(
  thinking: z.infer<typeof Thinking> | undefined,
  model: string,
): string[] {
  const takesNone = /^(gemini-(1\.|2\.0)|gemma)/.test(model);
  return objectIf(
    (takesNone && thinking) || (model.startsWith("gemini-2.5") && thinking?.thinkingLevel),
    "This thinking_config is not supported by this model.",
  );
}

export const google: Protocol = {
  name: "google",
  path: PATH,

  read(raw, { path, provider }) {
    const body = Body.parse(raw);
    const [, model = "", method] = PATH.exec(path) ?? [];
    const { responseMimeType, responseSchema, responseJsonSchema } = body.generationConfig;
    const { maxOutputTokens, thinkingConfig } = body.generationConfig;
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
      forbidsCalls: body.toolConfig?.functionCallingConfig.mode === "NONE",
      stream: method === "streamGenerateContent",
      maxOutputTokens,
      effort: thinkingConfig?.thinkingLevel ?? thinkingConfig?.thinkingBudget,
      objections: [
        ...thinkingObjections(thinkingConfig, model),
        ...(schema && responseMimeType !== "application/json"
          ? ["A response schema needs responseMimeType 'application/json'."]
          : []),
        ...toolObjections(body, model, provider !== "vertex" && WITH_CALL_IDS.test(model)),
        ...[responseJsonSchema, ...tools.map((tool) => tool.parametersJsonSchema)].flatMap(
          geminiJsonSchemaObjections,
        ),
        ...[responseSchema, ...tools.map((tool) => tool.parameters)].flatMap(
          geminiOpenApiObjections,
        ),
      ],
    };
  },

  answer({ id, request, model, text, thinking, toolCalls, ending, usage }, stream) {
    const malformed = findMalformed(toolCalls);
    const { thinkingConfig } = Body.shape.generationConfig.parse(request.body.generationConfig);
    const split = (whole: string): string[] => (stream ? toPieces(whole) : whole ? [whole] : []);
    const parts = [
      ...split(thinkingConfig?.includeThoughts ? thinking : "").map((text) => ({
        text,
        thought: true,
      })),
      ...split(ending === "refused" ? "" : text).map((text) => ({ text })),
      ...(malformed ? [] : toolCalls).map((call, index) => ({
        functionCall: { ...call, ...(WITH_CALL_IDS.test(model) && { id: `call_${id}_${index}` }) },
        ...(index === 0 && { thoughtSignature: SIGNATURE }),
      })),
    ];
    const lastParts = stream ? [{ text: "" }] : parts;
    const response = {
      modelVersion: model,
      candidates: [
        {
          index: 0,
          finishReason: malformed ? "MALFORMED_FUNCTION_CALL" : FINISH_REASONS[ending],
          finishMessage: malformed && `Malformed function call: ${malformed.args}`,
          // A blocked candidate has no content, and an empty one no parts.
          ...(ending !== "refused" && {
            content: { role: "model", ...(lastParts.length > 0 && { parts: lastParts }) },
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
    const toEvent = (part: object): JsonObject => ({
      candidates: [{ index: 0, content: { role: "model", parts: [part] } }],
    });
    return stream ? eventStream(parts.map(toEvent), [response]) : json(response);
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
