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

/** A copy of the user's message that ends in the hint, with its own text rewritten. */
export function withHint(
  message: BaseMessage,
  hint: string,
  rewrite = (text: string): string => text,
): BaseMessage {
  const { id, name, additional_kwargs, response_metadata } = message;
  const own =
    typeof message.content === "string"
      ? rewrite(message.content)
      : message.content.map((block) =>
          typeof block.text === "string" ? { ...block, text: rewrite(block.text) } : block,
        );
  const content = appendText(own, hint);
  return new HumanMessage({ id, name, additional_kwargs, response_metadata, content });
}

/** `message.text` would join the blocks with nothing between them. */
export function readText(messages: readonly BaseMessage[]): string {
  const readBlocks = ({ content }: BaseMessage): string =>
    typeof content === "string"
      ? content
      : content.flatMap(({ text }) => (typeof text === "string" ? [text] : [])).join("\n");
  return messages.map(readBlocks).join("\n\n");
}

/** The thread in parts, each from one message of the user's up to the next. */
export function splitAtUser(messages: readonly BaseMessage[]): BaseMessage[][] {
  const parts: BaseMessage[][] = [];
  for (const message of messages) {
    if (parts.length === 0 || HumanMessage.isInstance(message)) parts.push([]);
    parts.at(-1)?.push(message);
  }
  return parts;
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
