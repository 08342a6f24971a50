import { STATUS_CODES } from "node:http";
import { estimateTokenCount } from "tokenx";
import { azure } from "./clouds/azure.ts";
import { converse } from "./clouds/bedrock.ts";
import { vertex } from "./clouds/vertex.ts";
import { anthropic } from "./protocols/anthropic.ts";
import { chat } from "./protocols/chat.ts";
import { google } from "./protocols/google.ts";
import { ollama } from "./protocols/ollama.ts";
import type { Completion, Payload, Prompt, Protocol, Stream } from "./protocols/protocol.ts";
import { responses } from "./protocols/responses.ts";
import type { Failure, ModelRequest, ScriptedReply, ServedProvider } from "./script.ts";

/** Each provider has its own root, so that it can be as strict as the real one. */
export const SERVICES: Record<ServedProvider, { root: string; protocols: Protocol[] }> = {
  openai: { root: "/openai/v1", protocols: [chat, responses] },
  anthropic: { root: "/anthropic", protocols: [anthropic] },
  google: { root: "/google", protocols: [google] },
  groq: { root: "/groq/openai/v1", protocols: [chat] },
  mistral: { root: "/mistral/v1", protocols: [chat] },
  azure: { root: "/azure", protocols: azure },
  bedrock: { root: "/bedrock", protocols: [converse] },
  vertex: { root: "/vertex", protocols: vertex },
  ollama: { root: "/ollama", protocols: [ollama] },
  "openai-compatible": { root: "/openai-compatible/v1", protocols: [chat] },
};

export interface Route {
  provider: ServedProvider;
  protocol: Protocol;
  path: string;
}

export function findRoute(path: string): Route | undefined {
  for (const provider of Object.keys(SERVICES) as ServedProvider[]) {
    const { root, protocols } = SERVICES[provider];
    const protocol = protocols.find((candidate) => candidate.path.test(path));
    if (protocol && path.startsWith(`${root}/`)) return { provider, protocol, path };
  }
  return undefined;
}

export function describeRequest(
  { protocol, path }: Route,
  { model, messages, schemaName, tools, forbidsCalls, maxOutputTokens, effort, stream }: Prompt,
  arrival: Pick<ModelRequest, "index" | "query" | "headers" | "body">,
): ModelRequest {
  const text = messages.map((message) => message.text).join("\n\n");
  return {
    ...arrival,
    protocol: protocol.name,
    path,
    model,
    system: messages
      .filter(({ role }) => role === "system" || role === "developer")
      .map((message) => message.text)
      .join("\n\n"),
    messages: messages.flatMap(({ role, text }) =>
      role === "user" || role === "assistant" || role === "tool" ? [{ role, text }] : [],
    ),
    text,
    schemaName,
    tools,
    mayCallTools: tools.length > 0 && !forbidsCalls,
    inputTokens: estimateTokenCount(text),
    maxOutputTokens,
    effort,
    stream,
  };
}

type Answer = Exclude<ScriptedReply, { hang: true } | { drop: true }>;
type Content = Pick<Completion, "text" | "toolCalls" | "ending">;

function toContent(reply: Exclude<Answer, { status: number } | { raw: string }>): Content {
  if ("toolCalls" in reply) return { text: "", toolCalls: reply.toolCalls, ending: "tool_call" };
  if ("json" in reply) return { text: JSON.stringify(reply.json), toolCalls: [], ending: "stop" };
  return { text: reply.text, toolCalls: [], ending: reply.ending ?? "stop" };
}

/** A response, as the pieces that are written one after another. */
export interface Rendered {
  status: number;
  headers: Record<string, string>;
  pieces: string[];
  encoding?: BufferEncoding | undefined;
}

export function render(reply: Answer, route: Route, request: ModelRequest): Rendered {
  const { protocol, provider } = route;
  const fail = (failure: Failure): Payload => {
    const message = failure.message ?? STATUS_CODES[failure.status] ?? "Error";
    return protocol.fail({ ...failure, message }, provider);
  };
  if ("raw" in reply) {
    const headers = { "content-type": "application/json", ...reply.headers };
    return { status: reply.status ?? 200, headers, pieces: [reply.raw] };
  }
  const payload =
    "status" in reply ? { status: reply.status, ...fail(reply) } : complete(reply, route, request);
  const { headers } = payload;
  if ("body" in payload) return { status: payload.status ?? 200, headers, pieces: [payload.body] };
  const { breakOff } = reply;
  const error = typeof breakOff === "object" ? [payload.frameError(fail(breakOff).body)] : [];
  return {
    status: 200,
    headers,
    encoding: payload.encoding,
    pieces: payload.content.concat(breakOff ? error : payload.ending),
  };
}

function complete(
  reply: Parameters<typeof toContent>[0],
  { protocol, provider }: Route,
  request: ModelRequest,
): Payload | Stream {
  const thinks = request.effort !== false && request.effort !== "none";
  const thinking = (thinks && reply.thinking) || "";
  const limit = request.maxOutputTokens ?? Infinity;
  const reasoningTokens = Math.min(estimateTokenCount(thinking), limit);
  const content: Content =
    reasoningTokens < limit ? toContent(reply) : { text: "", toolCalls: [], ending: "cut_off" };
  const output = content.text + content.toolCalls.map((call) => JSON.stringify(call)).join("");
  const estimate = {
    inputTokens: request.inputTokens,
    outputTokens: estimateTokenCount(output) + reasoningTokens,
    cachedTokens: 0,
    cacheWriteTokens: 0,
    reasoningTokens,
  };
  const usage = reply.usage === null ? null : { ...estimate, ...reply.usage };
  const completion = {
    ...content,
    thinking,
    commentary: reply.commentary ?? "",
    id: String(request.index),
    provider,
    request,
    usage,
    model: request.model,
  };
  return protocol.answer(completion, request.stream);
}
