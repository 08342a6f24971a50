import { AIMessage, type BaseMessage, HumanMessage, ToolMessage } from "@langchain/core/messages";

type Call = { id?: string | undefined; name?: string | undefined; args?: unknown };

function listToolCalls(message: BaseMessage): Call[] {
  if (!AIMessage.isInstance(message)) return [];
  return [...(message.tool_calls ?? []), ...(message.invalid_tool_calls ?? [])];
}

/** Anthropic, Gemini and Mistral reject a conversation that repeats an empty reply. */
export function withoutEmptyReplies(messages: BaseMessage[]): BaseMessage[] {
  return messages.filter(
    (message) => message.type !== "ai" || message.text.trim() || listToolCalls(message).length > 0,
  );
}

export function hasMalformedCall(messages: BaseMessage[]): boolean {
  return messages.some(
    (message) => AIMessage.isInstance(message) && message.invalid_tool_calls?.length,
  );
}

export function hasUserAfterTool(messages: BaseMessage[]): boolean {
  return messages.some(
    ({ type }, index) => type === "human" && messages[index - 1]?.type === "tool",
  );
}

function describeResult(result: ToolMessage, calls: Call[]): string {
  const call = calls.find(({ id }) => id === result.tool_call_id);
  const args = typeof call?.args === "string" ? call.args : JSON.stringify(call?.args ?? {});
  return `You called the tool ${call?.name ?? ""} with ${args}. It returned:\n${result.text}`;
}

/**
 * The conversation as a server without tools can read it: each call and its result become part of
 * the user's turn before them, since many chat templates insist that the roles alternate.
 */
export function withToolsAsText(messages: BaseMessage[]): BaseMessage[] {
  if (!messages.some((message) => listToolCalls(message).length > 0)) return messages;
  const plain: BaseMessage[] = [];
  let calls: Call[] = [];
  for (const message of messages) {
    if (listToolCalls(message).length > 0) {
      calls = listToolCalls(message);
    } else if (ToolMessage.isInstance(message) || message.type === "human") {
      const text = ToolMessage.isInstance(message) ? describeResult(message, calls) : message.text;
      const earlier = plain.at(-1)?.type === "human" ? plain.pop() : undefined;
      plain.push(new HumanMessage(earlier ? `${earlier.text}\n\n${text}` : text));
    } else {
      plain.push(message);
    }
  }
  return plain;
}
