import type { Failure, ModelRequest, ServedProvider } from "../script.ts";
import { objectIf } from "./tool-rules.ts";

const OPENAI_REASONER = /^(o\d|gpt-[5-9])/;
const LEVELS = ["low", "medium", "high"];

export function rejectedParameters(provider: ServedProvider, model: string): string[] {
  if (provider === "mistral") {
    return ["max_completion_tokens", "seed", "user", "store", "stream_options"];
  }
  if (provider === "groq") return ["logprobs", "logit_bias", "top_logprobs"];
  return provider === "openai" && OPENAI_REASONER.test(model)
    ? ["max_tokens", "temperature", "top_p", "frequency_penalty", "presence_penalty"]
    : [];
}

function listEfforts(provider: ServedProvider, model: string): string[] {
  if (provider === "mistral") return /^mistral-(small|medium)/.test(model) ? ["none", "high"] : [];
  if (provider === "groq") return /gpt-oss/.test(model) ? LEVELS : [];
  return provider !== "openai" || OPENAI_REASONER.test(model) ? ["none", ...LEVELS] : [];
}

export function effortObjections(provider: ServedProvider, model: string, effort = ""): string[] {
  return objectIf(
    effort && !listEfforts(provider, model).includes(effort),
    `This model does not support the reasoning_effort '${effort}'.`,
  );
}

/** Groq counts the output limit in full, however little of it the reply would use. */
export function refuseOverMinute(request: ModelRequest, limit = Infinity): Failure | undefined {
  const requested = request.inputTokens + (request.maxOutputTokens ?? 0);
  const message = `Request too large for model on tokens per minute (TPM): Limit ${limit}, Requested ${requested}.`;
  return requested > limit ? { status: 413, code: "rate_limit_exceeded", message } : undefined;
}
