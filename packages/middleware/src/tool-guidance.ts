import { AIMessage, type BaseMessage, ToolMessage } from "@langchain/core/messages";
import { type AgentMiddleware, createMiddleware } from "langchain";
import { appendText, isFailure, listToolTurns, splitAtUser, type ToolUse } from "./messages.ts";
import {
  blockExtraCalls,
  forbidTools,
  isBlocked,
  OVER_BUDGET,
  toAskedName,
  unblockCalls,
} from "./tool-budget.ts";

/** The number of tool calls at which the model is told to finish. */
export function computeNudgePoint(maxToolCalls: number): number {
  return Math.ceil(maxToolCalls * 0.9);
}

/**
 * Keeps to the budget, and adds nudges to tool results, for the model only. A nudge depends only on
 * what came before it, so it stays put on every later call of the thread.
 */
export function toolGuidanceMiddleware(maxToolCalls: number): AgentMiddleware {
  return createMiddleware({
    name: "CodeReviewToolGuidanceMiddleware",
    async wrapModelCall(request, handler) {
      const edits = new Map(
        splitAtUser(request.messages).flatMap((run) =>
          planNudges(listToolTurns(run), maxToolCalls),
        ),
      );
      const messages = request.messages.map(
        (message) => edits.get(message) ?? unblockCalls(message),
      );
      const turns = listToolTurns(request.state.messages);
      const left = maxToolCalls - turns.flat().length;
      const limits = left > 0 ? {} : forbidTools(request, turns.at(-1) ?? []);
      const reply = await handler({ ...request, messages, ...limits });
      return AIMessage.isInstance(reply) ? blockExtraCalls(reply, request.tools, left) : reply;
    },
  });
}

/** Each result that gets a nudge, with its replacement. */
function planNudges(
  turns: readonly ToolUse[][],
  maxToolCalls: number,
): [BaseMessage, ToolMessage][] {
  const edits: [BaseMessage, ToolMessage][] = [];
  const calls = new Set<string>();
  const errors = new Set<string>();
  let used = 0;
  for (const uses of turns) {
    used += uses.length;
    for (const use of uses) {
      const { call, result } = use;
      const nudges: string[] = [];
      const key = JSON.stringify([call.name, Object.entries(call.args).sort()]);
      if (isFailure(use)) {
        if (errors.has(result.text) && !isBlocked(call))
          nudges.push("This error has happened before. Try another way, or go on without it.");
        errors.add(result.text);
      } else if (calls.has(key)) {
        nudges.push("You already made this exact call. Use its result, and don't repeat it.");
      }
      calls.add(key);
      if (use === uses.at(-1) && used >= computeNudgePoint(maxToolCalls)) {
        nudges.push(
          `You have used ${Math.min(used, maxToolCalls)} of ${maxToolCalls} tool calls. Finish the review now.`,
        );
      }
      if (nudges.length > 0 || isBlocked(call)) edits.push([result, withNudges(use, nudges)]);
    }
  }
  return edits;
}

function withNudges({ call, result }: ToolUse, nudges: readonly string[]): ToolMessage {
  const { id, tool_call_id, status, artifact } = result;
  const shown = isBlocked(call) ? { name: toAskedName(call.name), content: OVER_BUDGET } : result;
  const content = nudges.map((nudge) => `[Note: ${nudge}]`).reduce(appendText, shown.content);
  return new ToolMessage({ id, name: shown.name, tool_call_id, status, artifact, content });
}
