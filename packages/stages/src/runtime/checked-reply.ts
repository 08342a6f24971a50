import type { BindToolsInput } from "@langchain/core/language_models/chat_models";
import {
  AIMessage,
  type BaseMessage,
  mapStoredMessageToChatMessage,
} from "@langchain/core/messages";
import { type CallNeeds, ModelError } from "@revtrace/core";
import { phrase, setting } from "@revtrace/core/internal";
import { type AgentMiddleware, createMiddleware } from "langchain";
import type { z } from "zod";
import { toWireSchema } from "../findings/replies.ts";
import type { ModelGateway } from "./gateway.ts";
import type { SharedStart } from "./prompt-cache.ts";
import { findToolRequest, type Reply } from "./read-reply.ts";
import { listFindings, type ReadingRules, readOrRepair } from "./repair.ts";
import type { StageLog } from "./stage-log.ts";
import type { Reading } from "./validate-reply.ts";

export interface ReplyRules<T extends z.ZodObject> extends ReadingRules<T> {
  /** Names the reply's schema to the provider. */
  name: "lens" | "verifier" | "skeleton" | "summary" | "editor" | "confirmer";
  /** Takes a reply without the findings that can't be read. Otherwise they fail all of it. */
  onUnread?(problem: string): void;
}

export interface Conversation {
  gateway: ModelGateway;
  log: StageLog;
  tools: BindToolsInput[];
  toolTurns: number;
  effort: CallNeeds["effort"];
  shared: SharedStart | undefined;
}

/**
 * The innermost middleware: it gives the agent a tool request or a valid answer, or throws. It
 * calls the model itself, since LangChain's `responseFormat` lets cut-off and prose replies
 * through, and its own handler has no way to time out one attempt.
 */
export function checkedReply<T extends z.ZodObject>(
  rules: ReplyRules<T>,
  { gateway, log, tools, toolTurns, effort, shared }: Conversation,
): AgentMiddleware {
  return createMiddleware({
    name: "CheckedReply",
    async wrapModelCall(request) {
      const send = (turns: BaseMessage[], mustAnswer: boolean): Promise<Reply> => {
        const { driver } = gateway;
        // A schema comes first in what a provider caches, so calls with different ones share nothing.
        // The prompt describes the reply too, and a repair is held to the schema.
        const isCached = shared && driver.promptCache && turns.length === 0;
        const settings = {
          ...request.modelSettings,
          ...driver.promptCache?.settings,
          ...driver.callSettings?.({ effort }),
          ...(!isCached && driver.replySettings(rules.name, toWireSchema(rules.reply))),
          ...(mustAnswer && tools.length > 0 ? { tool_choice: "none" } : {}),
        };
        const messages = [request.systemMessage, ...request.messages, ...turns];
        return gateway.call(
          { messages, tools, settings, shared: isCached ? shared : undefined },
          log,
        );
      };

      const turnsTaken = request.messages.filter(AIMessage.isInstance).length;
      const mustAnswer = turnsTaken >= toolTurns || request.toolChoice === "none";
      const reply = await send([], mustAnswer);
      const toolRequest = findToolRequest(reply);
      if (toolRequest && reply.ending === "whole" && !mustAnswer) {
        return mapStoredMessageToChatMessage(structuredClone(toolRequest)) as AIMessage;
      }
      const shown = request.messages.filter(({ type }) => type !== "ai").map(({ text }) => text);
      return toAnswerMessage(
        await readOrRepair(reply, rules, shown.join("\n"), (turns) => send(turns, true)),
        rules,
      );
    },
  });
}

function toAnswerMessage<T extends z.ZodObject>(
  reading: Reading<z.infer<T>>,
  { onUnread }: ReplyRules<T>,
): AIMessage {
  if ("value" in reading) return new AIMessage(JSON.stringify(reading.value));
  const { problem, rest } = reading;
  // The other lists answer by number, so their callers see which answers are missing.
  if (!rest || (listFindings(rest.value) && !onUnread)) throw toUnusableError(problem);
  onUnread?.(problem);
  return new AIMessage(JSON.stringify(rest.value));
}

function toUnusableError(problem: string): ModelError {
  return new ModelError(
    `The model's reply could not be used, even after a second try: ${problem}.`,
    { remedy: phrase`Run again, or choose a stronger ${setting.model}.`, fatal: false },
  );
}
