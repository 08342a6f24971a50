import { randomUUID } from "node:crypto";
import { AIMessage, type InvalidToolCall } from "@langchain/core/messages";
import type { ChatResult } from "@langchain/core/outputs";
import { z } from "zod";
import { readComplaint } from "../sending/complaint.ts";
import { OVERFLOW } from "../sending/diagnose.ts";
import { HttpError } from "../sending/post-json.ts";

/** Groq's, Ollama's and llama.cpp's words for a call that they could not parse. */
const MALFORMED = /tool_use_failed|(error parsing|failed to parse) (tool call|input at pos)/i;
/** llama.cpp turns the tools into a grammar, and names that. */
const ABOUT_TOOLS = /\btools?\b|tool.(call|choice)|function.call|grammar/i;
const REJECTING_STATUSES = [400, 404, 422, 500, 501];

const Arguments = z.record(z.string(), z.unknown());

/** Nine letters and digits, as Mistral requires. */
export function newCallId(): string {
  return randomUUID().replaceAll("-", "").slice(0, 9);
}

export function unparsedCall(args: string): InvalidToolCall {
  return malformedCall({ args, error: "The server could not parse it." });
}

function malformedCall(fields: Omit<InvalidToolCall, "type">): InvalidToolCall {
  return { ...fields, id: fields.id ?? newCallId(), type: "invalid_tool_call" };
}

export function rejectsTools(error: unknown): boolean {
  if (!(error instanceof HttpError)) return false;
  const { status, said } = readComplaint(error);
  return REJECTING_STATUSES.includes(status) && ABOUT_TOOLS.test(said) && !OVERFLOW.test(said);
}

export function isAboutMalformedCall(error: HttpError): boolean {
  return MALFORMED.test(readComplaint(error).said);
}

/** Some servers report the model's malformed call as their own error. Throws any other error. */
export function recoverMalformedCall(error: unknown): ChatResult {
  if (!(error instanceof HttpError) || !isAboutMalformedCall(error)) throw error;
  const { failedGeneration } = readComplaint(error);
  const reply = new AIMessage({
    content: "",
    invalid_tool_calls: [unparsedCall(failedGeneration ?? "")],
    response_metadata: { finish_reason: "tool_calls", normalized_finish_reason: "tool_call" },
  });
  return { generations: [{ text: "", message: reply }] };
}

/** LangChain takes any JSON as a call's arguments, `null` and lists included. */
export function withCheckedCalls(result: ChatResult): ChatResult {
  for (const { message } of result.generations) {
    if (!AIMessage.isInstance(message)) continue;
    const calls = message.tool_calls ?? [];
    message.tool_calls = [];
    for (const call of calls) {
      const { id, name, args = {} } = call;
      if (name && Arguments.safeParse(args).success) {
        message.tool_calls.push({ ...call, args });
        continue;
      }
      const error = "A call needs a tool's name, and an object as its arguments.";
      message.invalid_tool_calls = (message.invalid_tool_calls ?? []).concat(
        malformedCall({ id, name, args: JSON.stringify(args), error }),
      );
    }
    // A stored reply with raw calls and no valid one makes LangChain warn when it is read back.
    if (message.tool_calls.length === 0) delete message.additional_kwargs.tool_calls;
  }
  return result;
}
