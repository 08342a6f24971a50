import { SystemMessage } from "@langchain/core/messages";
import {
  type AgentMiddleware,
  anthropicPromptCachingMiddleware,
  createMiddleware,
} from "langchain";

/**
 * LangChain's middleware marks the end of the conversation, which serves the later calls of one
 * review. A second mark after the system prompt lets other reviews share that prefix. Providers
 * that cache by themselves get neither.
 */
export function promptCachingMiddleware(ttl: "5m" | "1h"): AgentMiddleware[] {
  const markSystemPrompt = createMiddleware({
    name: "SystemPromptCachingMiddleware",
    wrapModelCall(request, handler) {
      const cache_control = request.modelSettings?.cache_control;
      const { content, text } = request.systemMessage;
      const blocks = typeof content === "string" ? [{ type: "text", text: content }] : content;
      if (!cache_control || text === "" || blocks.some((block) => "cache_control" in block)) {
        return handler(request);
      }
      const marked = blocks.map((block, index) =>
        index === blocks.length - 1 ? { ...block, cache_control } : block,
      );
      return handler({ ...request, systemMessage: new SystemMessage({ content: marked }) });
    },
  });
  const settings = { ttl, minMessagesToCache: 1, unsupportedModelBehavior: "ignore" } as const;
  return [anthropicPromptCachingMiddleware(settings), markSystemPrompt];
}
