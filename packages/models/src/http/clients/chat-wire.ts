import { AIMessage, type BaseMessage, ToolMessage } from "@langchain/core/messages";
import { makeInvalidToolCall, parseToolCall } from "@langchain/core/output_parsers/openai_tools";
import { convertMessagesToCompletionsMessageParams } from "@langchain/openai";
import { parseJson } from "@revtrace/core/internal";
import { z } from "zod";
import { isJson, type Json } from "../sending/events.ts";
import { newCallId } from "./tool-calls.ts";

/** Other servers' words for OpenAI's finish reasons. */
const FINISH_SYNONYMS = new Map([
  ["eos", "stop"],
  ["eos_token", "stop"],
  ["end_turn", "stop"],
  ["stop_sequence", "stop"],
  ["max_tokens", "length"],
  ["model_length", "length"],
]);

/** Some local servers leave the id out, or send the arguments as an object or not at all. */
const ToolCall = z.looseObject({
  id: z
    .string()
    .min(1)
    .catch(() => newCallId()),
  type: z.string().catch("function"),
  function: z
    .looseObject({
      name: z.string().catch(""),
      arguments: z
        .unknown()
        .optional()
        .transform((args) =>
          typeof args === "string" ? args || "{}" : JSON.stringify(args ?? {}),
        ),
    })
    .catch({ name: "", arguments: "{}" }),
});

/** Asked for JSON, some servers send the object in place of its text. */
const Content = z
  .record(z.string(), z.unknown())
  .transform((parsed) => JSON.stringify(parsed))
  .or(z.unknown());

const Choice = z.looseObject({
  message: z
    .looseObject({ content: Content.optional(), tool_calls: z.array(ToolCall).nullish() })
    .nullish()
    .transform((message) => ({ ...message, role: "assistant" })),
  finish_reason: z
    .string()
    .nullish()
    .transform((reason) => FINISH_SYNONYMS.get(reason ?? "") ?? reason),
});

export const Completion = z.looseObject({
  // A gateway whose upstream fails midway sends what it has so far, with the error beside it.
  error: z
    .unknown()
    .refine((error) => !error)
    .optional(),
  choices: z
    .array(Choice)
    .transform((choices) =>
      choices.length > 0 ? choices : [Choice.parse({ finish_reason: "none" })],
    ),
});
export type Completion = z.infer<typeof Completion>;

/**
 * A schema leaves a model no way to end its thinking, so some servers file the answer as reasoning.
 * Only reasoning that is one JSON object and nothing else counts, since real thinking holds drafts.
 */
export function withMisplacedAnswer(completion: Completion): Completion {
  for (const { message } of completion.choices) {
    const { content, reasoning_content, reasoning }: Json = message;
    const thought = String(reasoning_content ?? reasoning);
    const isEmpty = !String(content ?? "").trim() && !message.tool_calls?.length;
    if (isEmpty && isJson(parseJson(thought))) message.content = thought;
  }
  return completion;
}

export function callIdsIn(messages: BaseMessage[]): string[] {
  return messages.filter(ToolMessage.isInstance).map((result) => result.tool_call_id);
}

/** Some servers number the calls anew in each reply, and an agent takes a used id as answered. */
export function withNewCallIds(completion: Completion, usedIds: readonly string[]): Completion {
  const used = new Set(usedIds);
  for (const call of completion.choices.flatMap(({ message }) => message.tool_calls ?? [])) {
    if (used.has(call.id)) call.id = newCallId();
    used.add(call.id);
  }
  return completion;
}

export function readCalls(calls: object[]): Pick<AIMessage, "tool_calls" | "invalid_tool_calls"> {
  const read: Required<ReturnType<typeof readCalls>> = { tool_calls: [], invalid_tool_calls: [] };
  for (const call of calls) {
    try {
      read.tool_calls.push(parseToolCall(call, { returnId: true, partial: false }));
    } catch {
      read.invalid_tool_calls.push(makeInvalidToolCall(call, "Its arguments are not JSON."));
    }
  }
  return read;
}

const Blocks = z.array(z.unknown()).optional().catch(undefined);

/** What reasoning models behind other servers want back beside their calls. LangChain drops it. */
export const Echo = z.object({
  tool_calls: z.array(z.unknown()).min(1),
  reasoning_content: z.string().optional().catch(undefined),
  reasoning_details: Blocks,
  thinking_blocks: Blocks,
});

/** The calls go back as they came, since they may carry a signature. */
export function wireMessages(messages: BaseMessage[], model: string): object[] {
  return messages.flatMap((message) => {
    const calls = AIMessage.isInstance(message) && message.tool_calls?.length;
    const echo = calls ? Echo.safeParse(message.additional_kwargs).data : undefined;
    // Mistral's thinking is among the content's blocks.
    const blocks = echo && Array.isArray(message.content) && { content: message.content };
    return convertMessagesToCompletionsMessageParams({ messages: [message], model }).map((wire) =>
      // Groq and Mistral reject fields that they don't know, such as a name on a reply.
      wire.role === "assistant" ? { ...wire, name: undefined, ...echo, ...blocks } : wire,
    );
  });
}
