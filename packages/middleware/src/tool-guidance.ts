import { type BaseMessage, type MessageContent, ToolMessage } from "@langchain/core/messages";
import { type AgentMiddleware, createMiddleware } from "langchain";
import { appendText, isFailure, listToolTurns, type ToolUse } from "./messages.ts";

const WHOLE_TURNS = 3;
const MAX_OLD_LENGTH = 4000;
const KEPT_AT_EACH_END = 1000;

/** The number of tool calls at which the model is told to finish. */
export function computeNudgePoint(maxToolCalls: number): number {
  return Math.ceil(maxToolCalls * 0.9);
}

/**
 * Adds nudges to tool results and cuts old long ones, for the model only. A nudge depends only on
 * what came before it, so it stays put on later calls and the provider's cache keeps its prefix.
 */
export function toolGuidanceMiddleware(maxToolCalls: number): AgentMiddleware {
  return createMiddleware({
    name: "CodeReviewToolGuidanceMiddleware",
    wrapModelCall(request, handler) {
      const edits = planMessageEdits(listToolTurns(request.messages), maxToolCalls);
      const messages = request.messages.map((message) => edits.get(message) ?? message);
      return handler({ ...request, messages });
    },
  });
}

function planMessageEdits(
  turns: readonly ToolUse[][],
  maxToolCalls: number,
): Map<BaseMessage, ToolMessage> {
  const edits = new Map<BaseMessage, ToolMessage>();
  const lastTurnOf = new Map<string, { turn: number; isLong: boolean }>();
  const errors = new Set<string>();
  let used = 0;
  for (const [turn, uses] of turns.entries()) {
    used += uses.length;
    for (const use of uses) {
      const { call, result } = use;
      const nudges: string[] = [];
      const key = JSON.stringify([call.name, Object.entries(call.args).sort()]);
      const earlier = lastTurnOf.get(key);
      lastTurnOf.set(key, { turn, isLong: result.text.length > MAX_OLD_LENGTH });
      if (isFailure(use)) {
        if (errors.has(result.text))
          nudges.push("This error has happened before. Try another way, or go on without it.");
        errors.add(result.text);
      } else if (earlier && !(earlier.isLong && turn - earlier.turn > WHOLE_TURNS)) {
        // Reading again what was cut is no fault.
        nudges.push("You already made this exact call. Use its result, and don't repeat it.");
      }
      if (use === uses.at(-1) && used >= computeNudgePoint(maxToolCalls)) {
        nudges.push(
          `You have used ${Math.min(used, maxToolCalls)} of ${maxToolCalls} tool calls. Finish the review now.`,
        );
      }
      const isOld = turn < turns.length - WHOLE_TURNS;
      const kept = isOld ? cutContent(result.content) : result.content;
      const content = nudges.map((nudge) => `[Note: ${nudge}]`).reduce(appendText, kept);
      if (content !== result.content) edits.set(result, withContent(result, content));
    }
  }
  return edits;
}

function cutContent(content: MessageContent): MessageContent {
  if (typeof content === "string") return cutOldOutput(content);
  return content.map((block) =>
    typeof block.text === "string" ? { ...block, text: cutOldOutput(block.text) } : block,
  );
}

function cutOldOutput(text: string): string {
  if (text.length <= MAX_OLD_LENGTH) return text;
  const note = `[${text.length - 2 * KEPT_AT_EACH_END} characters of this old output were cut.]`;
  return [text.slice(0, KEPT_AT_EACH_END), note, text.slice(-KEPT_AT_EACH_END)]
    .join("\n")
    .toWellFormed();
}

function withContent(message: ToolMessage, content: MessageContent): ToolMessage {
  const { id, name, tool_call_id, status, artifact } = message;
  return new ToolMessage({ id, name, tool_call_id, status, artifact, content });
}
