import type { IncomingHttpHeaders } from "node:http";

export type ServedProvider =
  | "openai"
  | "anthropic"
  | "google"
  | "groq"
  | "mistral"
  | "azure"
  | "bedrock"
  | "vertex"
  | "ollama"
  | "openai-compatible";

/** A request for a reply, in the same terms for every provider. */
export interface ModelRequest {
  /** Counts from 0, in order of arrival. */
  index: number;
  protocol: "chat" | "responses" | "anthropic" | "google" | "converse" | "ollama";
  path: string;
  query: URLSearchParams;
  headers: IncomingHttpHeaders;
  /** The JSON as it was sent. */
  body: Record<string, unknown>;
  model: string;
  system: string;
  /** Everything but the system prompt. */
  messages: { role: "user" | "assistant" | "tool"; text: string }[];
  /** The system prompt and the messages, joined. */
  text: string;
  /** The reply schema's name, or its `title` where the protocol has no names. */
  schemaName: string | undefined;
  /** The tools that are defined, even where none may be called. */
  tools: string[];
  /** False with no tools, with a tool choice of "none", and where a schema's grammar rules calls out. */
  mayCallTools: boolean;
  /** An estimate. */
  inputTokens: number;
  /** The output limit, under whichever name the protocol has for it. */
  maxOutputTokens: number | undefined;
  /** The reasoning setting, in the provider's own words. */
  effort: string | number | boolean | undefined;
  stream: boolean;
}

export interface Usage {
  /** Includes the tokens read from and written to the cache. */
  inputTokens: number;
  /** Includes reasoning. */
  outputTokens: number;
  cachedTokens: number;
  cacheWriteTokens: number;
  reasoningTokens: number;
}

export interface ToolCall {
  name: string;
  /** A string is a malformed call, which each provider reports in its own way. */
  args: Record<string, unknown> | string;
}

/** An error in the provider's own shape. */
export interface Failure {
  status: number;
  /** Gemini gives `retry-after` as a RetryInfo in its body. */
  headers?: Record<string, string>;
  message?: string;
  /** The provider's name for the error, such as `insufficient_quota`. */
  code?: string;
}

export type ScriptedReply = (
  | { json: unknown }
  /** Ollama has no mark for a refusal. */
  | { text: string; ending?: "cut_off" | "refused" }
  | { toolCalls: ToolCall[] }
  | Failure
  /** These bytes as the body, for what no other reply can say. */
  | { raw: string; status?: number; headers?: Record<string, string> }
  /** Never answers. */
  | { hang: true }
  /** Closes the connection without an answer. */
  | { drop: true }
) & {
  delayMs?: number;
  /** Replaces parts of the estimate; null reports no usage. */
  usage?: Partial<Usage> | null;
  /** Comes before the answer, and cuts it off if it fills the request's output limit. */
  thinking?: string;
  /** A message before the answer, which only the Responses API has. */
  commentary?: string;
  /** The pause after each event of a stream. */
  eventGapMs?: number;
  /** Stops a stream after its content and before its ending: in silence, or with an error event. */
  breakOff?: "silently" | Failure;
};

export type ModelScript = (request: ModelRequest) => ScriptedReply | Promise<ScriptedReply>;
