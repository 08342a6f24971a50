import {
  AIMessage,
  type BaseMessage,
  HumanMessage,
  type MessageContent,
  type ToolCall,
  ToolMessage,
} from "@langchain/core/messages";

export interface ToolUse {
  call: ToolCall;
  result: ToolMessage;
}

export function appendText(content: MessageContent, text: string): MessageContent {
  return typeof content === "string"
    ? `${content}\n\n${text}`
    : [...content, { type: "text", text }];
}

/** A copy of `messages` whose user message with this id, or else whose first, ends in the hint. */
export function withHint(messages: BaseMessage[], hint: string | null, id?: string): BaseMessage[] {
  const fromUser = messages.filter(HumanMessage.isInstance);
  const target = fromUser.find((message) => message.id === id) ?? fromUser[0];
  if (hint === null || !target) return messages;
  const { name, additional_kwargs, response_metadata } = target;
  const kept = { id: target.id, name, additional_kwargs, response_metadata };
  const hinted = new HumanMessage({ ...kept, content: appendText(target.content, hint) });
  return messages.map((message) => (message === target ? hinted : message));
}

/** The user's messages since the model last spoke: on a saved thread, those of this invocation. */
export function findOpeningMessages(messages: readonly BaseMessage[]): BaseMessage[] {
  const lastFromUser = messages.findLastIndex(HumanMessage.isInstance);
  const start = messages.slice(0, lastFromUser + 1).findLastIndex(AIMessage.isInstance) + 1;
  return messages.slice(start, lastFromUser + 1).filter(HumanMessage.isInstance);
}

/** The answered tool calls since the user last spoke, grouped by the reply that made them. */
export function listToolTurns(messages: readonly BaseMessage[]): ToolUse[][] {
  const turns: ToolUse[][] = [];
  let calls: ToolCall[] = [];
  for (const message of messages.slice(messages.findLastIndex(HumanMessage.isInstance) + 1)) {
    if (AIMessage.isInstance(message) && message.tool_calls?.length) {
      calls = message.tool_calls;
      turns.push([]);
    } else if (ToolMessage.isInstance(message)) {
      const call = calls.find(({ id }) => id === message.tool_call_id);
      if (call) turns.at(-1)?.push({ call, result: message });
    }
  }
  return turns;
}

/** Many tools return their errors as text instead of throwing them. */
export function isFailure({ result }: ToolUse): boolean {
  return result.status === "error" || /^\s*error\b/i.test(result.text);
}
