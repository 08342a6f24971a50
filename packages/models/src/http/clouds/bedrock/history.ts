import type { ContentBlock, Message } from "@aws-sdk/client-bedrock-runtime";
import { AIMessage, type BaseMessage, HumanMessage } from "@langchain/core/messages";

/** Stands for hidden reasoning. LangChain drops a block with no text, and its signature with it. */
const HIDDEN = "\0";

/** Rewrites what LangChain's converter would lose: a cache's markers, and hidden reasoning. */
export function prepareHistory(history: BaseMessage[]): BaseMessage[] {
  return history.map((message) => {
    const { content } = message;
    if (typeof content === "string") return message;
    if (AIMessage.isInstance(message)) {
      const kept = content.map((block) =>
        block.type === "reasoning" ? { ...block, reasoning: block.reasoning || HIDDEN } : block,
      );
      return new AIMessage({ content: kept, tool_calls: message.tool_calls ?? [] });
    }
    if (message.type !== "human") return message;
    const blocks = content.flatMap(({ cachePoint, ...block }) =>
      cachePoint ? [block, { type: "cache_point", cachePoint }] : [block],
    );
    return new HumanMessage({ content: blocks });
  });
}

function fitBlock(block: ContentBlock): ContentBlock[] {
  if (block.text?.trim() === "") return [];
  const { toolResult, reasoningContent } = block;
  if (toolResult?.content?.every(({ text }) => text?.trim() === "")) {
    return [{ toolResult: { ...toolResult, content: [{ text: "(empty)" }] } }];
  }
  const reasoning = reasoningContent?.reasoningText;
  if (reasoning?.text !== HIDDEN) return [block];
  return [{ reasoningContent: { reasoningText: { ...reasoning, text: "" } } }];
}

/** Converse refuses a blank text, and two messages in a row from one side. */
export function fitMessages(messages: Message[]): Message[] {
  const fitted: (Message & { content: ContentBlock[] })[] = [];
  for (const { role, content = [] } of messages) {
    const blocks = content.flatMap(fitBlock);
    const last = fitted.at(-1);
    if (last && last.role === role) last.content.push(...blocks);
    else fitted.push({ role, content: blocks });
  }
  return fitted;
}
