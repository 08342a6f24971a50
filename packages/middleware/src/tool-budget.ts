import { AIMessage, type BaseMessage, type ToolCall } from "@langchain/core/messages";
import { type ModelRequest, ProviderStrategy } from "langchain";
import type { AgentSetup } from "./fingerprint.ts";
import type { ToolUse } from "./messages.ts";

/**
 * A call beyond the budget is saved under a name that no tool has, so LangChain answers it and runs
 * nothing. Its own limit would cost graph steps, and a `wrapToolCall` makes every tool's error fatal.
 */
const BLOCKED = "over_budget__";

/** Worded as LangChain's own limit words it. */
export const OVER_BUDGET = "Tool call limit exceeded. Do not make additional tool calls.";

export function isBlocked({ name }: ToolCall): boolean {
  return name.startsWith(BLOCKED);
}

/** The reply, with its calls of these tools blocked after the first `allowed`. */
export function blockExtraCalls(
  reply: AIMessage,
  tools: ModelRequest["tools"],
  allowed: number,
): AIMessage {
  const extra = (reply.tool_calls ?? [])
    .slice(Math.max(allowed, 0))
    .filter((call) => tools.some(({ name }) => name === call.name));
  return renameCalls(reply, extra, (name) => BLOCKED + name);
}

/** The message as the model wrote it. */
export function unblockCalls(message: BaseMessage): BaseMessage {
  if (!AIMessage.isInstance(message)) return message;
  const blocked = message.tool_calls?.filter(isBlocked) ?? [];
  return renameCalls(message, blocked, toAskedName);
}

export function toAskedName(blockedName: string): string {
  return blockedName.slice(BLOCKED.length);
}

function renameCalls(
  message: AIMessage,
  calls: readonly ToolCall[],
  rename: (name: string) => string,
): AIMessage {
  if (calls.length === 0) return message;
  const update = <T extends object>(part: T): T => {
    const call = calls.find(({ id }) => "name" in part && "id" in part && id === part.id);
    return call ? { ...part, name: rename(call.name) } : part;
  };
  // Some providers repeat each call among the content's blocks.
  const content = Array.isArray(message.content) ? message.content.map(update) : message.content;
  const { id, name, additional_kwargs, response_metadata, usage_metadata } = message;
  const kept = { id, name, additional_kwargs, response_metadata, usage_metadata };
  const { tool_calls, invalid_tool_calls } = message;
  return new AIMessage({
    ...kept,
    content,
    tool_calls: tool_calls?.map(update),
    invalid_tool_calls,
  });
}

/** What to change in a request so that the model must answer. */
export function forbidTools(
  request: AgentSetup,
  lastTurn: readonly ToolUse[],
): Pick<ModelRequest, "toolChoice"> | Pick<ModelRequest, "tools"> {
  const ignoredTheChoice = lastTurn.every(({ call }) => isBlocked(call));
  // Where it can, the list of tools stays: prompt caches and Claude's thinking are bound to it.
  return ignoredTheChoice || request.tools.length === 0 || answersByTool(request)
    ? { tools: [] }
    : { toolChoice: "none" };
}

/** LangChain sends a bare schema as a tool, unless the model's profile has structured output. */
function answersByTool({ responseFormat, model }: AgentSetup): boolean {
  if (!responseFormat) return false;
  if ([responseFormat].flat().every((format) => format instanceof ProviderStrategy)) return false;
  const { profile } = model as { profile?: { structuredOutput?: boolean } };
  return Array.isArray(responseFormat) || profile?.structuredOutput !== true;
}
