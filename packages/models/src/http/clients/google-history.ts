import { AIMessage, type BaseMessage, ToolMessage } from "@langchain/core/messages";
import { z } from "zod";

type Part = { functionCall?: object; functionResponse?: object };
export type Contents = { role: string; parts: Part[] }[];

const CallWithId = z.object({ functionCall: z.object({ id: z.string() }) });

/** Mends what LangChain made of the `history`, where Gemini would refuse it or answer nothing. */
export function fitHistory(contents: Contents, history: BaseMessage[]): Contents {
  return withJoinedResults(withCallIds(contents, history));
}

/** LangChain drops the ids that tie results to calls. Those that it made up itself stay out. */
function withCallIds(contents: Contents, history: BaseMessage[]): Contents {
  const replies = history.filter(AIMessage.isInstance);
  const blocks = replies.flatMap(({ content }) => (Array.isArray(content) ? content : []));
  const given = new Set(blocks.map((block) => CallWithId.safeParse(block).data?.functionCall.id));
  const ids = {
    functionCall: replies.flatMap(({ tool_calls = [] }) => tool_calls.map(({ id }) => id)),
    functionResponse: history.filter(ToolMessage.isInstance).map((result) => result.tool_call_id),
  };
  const withId = (part: Part): Part => {
    const kind = part.functionCall ? "functionCall" : part.functionResponse && "functionResponse";
    const id = kind && ids[kind].shift();
    return kind && id && given.has(id) ? { ...part, [kind]: { ...part[kind], id } } : part;
  };
  return contents.map(({ role, parts }) => ({ role, parts: parts.map(withId) }));
}

/** Gemini wants the results of one turn's calls in one message; LangChain gives each its own. */
function withJoinedResults(contents: Contents): Contents {
  const joined: Contents = [];
  const isResult = (part: Part): boolean => "functionResponse" in part;
  for (const { role, parts } of contents) {
    const last = joined.at(-1);
    if (last?.parts.every(isResult) && parts.every(isResult)) last.parts = last.parts.concat(parts);
    else joined.push({ role, parts });
  }
  return joined;
}
