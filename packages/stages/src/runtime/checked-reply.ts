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
import { countTokens } from "../shared/tokens.ts";
import { BudgetError } from "./budget/budget.ts";
import type { OutputRoom } from "./budget/metered-call.ts";
import { findMoreRoom } from "./budget/token-limits.ts";
import type { ModelGateway, ModelRequest } from "./calling/gateway.ts";
import type { SharedStart } from "./calling/prompt-cache.ts";
import type { StageLog } from "./logs/stage-log.ts";
import {
  CUT_OFF,
  findToolRequest,
  namesAFinding,
  type Reply,
  UNCLOSED,
} from "./reading/read-reply.ts";
import { type ReadingRules, readOrRepair, refuseLostFindings } from "./reading/repair.ts";
import { listFindings, type Reading } from "./reading/validate-reply.ts";

export interface ReplyRules<T extends z.ZodObject> extends ReadingRules<T> {
  /** Names the reply's schema to the provider. */
  name:
    | "lens"
    | "verifier"
    | "skeleton"
    | "summary"
    | "editor"
    | "confirmer"
    | "judge"
    | "labeller";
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
  conversation: Conversation,
): AgentMiddleware {
  const { gateway, log, toolTurns } = conversation;
  // Once a reply was cut off, the later turns get the larger limit too.
  let room: OutputRoom | undefined;
  return createMiddleware({
    name: "CheckedReply",
    async wrapModelCall(request) {
      const prompt = [request.systemMessage, ...request.messages];
      const send = (repair: BaseMessage[], mustAnswer: boolean): Promise<Reply> => {
        const turn = { prompt, repair, mustAnswer, modelSettings: request.modelSettings };
        return gateway.call({ ...toModelRequest(turn, rules, conversation), room }, log);
      };

      const turnsTaken = request.messages.filter(AIMessage.isInstance).length;
      const mustAnswer = turnsTaken >= toolTurns || request.toolChoice === "none";
      const first = await send([], mustAnswer);
      const more =
        first.ending === "cut_off" && !room
          ? findMoreRoom(gateway.driver, countTokens(prompt.map(({ text }) => text).join("\n")))
          : undefined;
      // A turn with tools would forget that the first try had begun a finding.
      const mayUseTools = !mustAnswer && !(more && namesAFinding(first));
      let reply = first;
      if (more) {
        room = more;
        reply = await send([], !mayUseTools).catch(blameSize);
        room = { ...more, least: undefined };
      }
      if (room && reply.ending === "cut_off") throw toUnusableError(CUT_OFF);

      const toolRequest = findToolRequest(reply);
      if (toolRequest && reply.ending === "whole" && mayUseTools) {
        return mapStoredMessageToChatMessage(structuredClone(toolRequest)) as AIMessage;
      }
      const shown = request.messages.filter(({ type }) => type !== "ai").map(({ text }) => text);
      const reading = await readOrRepair(reply, rules, shown.join("\n"), (repair) =>
        send(repair, true),
      );
      return toAnswerMessage(more ? refuseLostFindings(first, reading) : reading, rules);
    },
  });
}

/** One try at the agent's next message. */
interface Turn {
  prompt: BaseMessage[];
  /** A bad reply and the request to mend it, on a second try. */
  repair: BaseMessage[];
  mustAnswer: boolean;
  modelSettings: Record<string, unknown> | undefined;
}

function toModelRequest<T extends z.ZodObject>(
  { prompt, repair, mustAnswer, modelSettings }: Turn,
  { name, reply }: ReplyRules<T>,
  { gateway: { driver }, tools, effort, shared }: Conversation,
): ModelRequest {
  // A schema comes first in what a provider caches, so calls with different ones share nothing.
  // The prompt describes the reply too, and a repair is held to the schema.
  const isCached = shared && driver.promptCache && repair.length === 0;
  return {
    messages: [...prompt, ...repair],
    tools,
    settings: {
      ...modelSettings,
      ...driver.promptCache?.settings,
      ...driver.callSettings?.({ effort }),
      ...(!isCached && driver.replySettings(name, toWireSchema(reply))),
      ...(mustAnswer && tools.length > 0 && { tool_choice: "none" }),
    },
    shared: shared && { ...shared, isUnmarked: !isCached },
  };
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

/** What can't pay for a longer reply may still pay for the unit's halves. */
function blameSize(error: unknown): never {
  if (!(error instanceof BudgetError)) throw error;
  const message = `The model's reply was cut off, and a longer one costs too much. ${error.message}`;
  throw new ModelError(message, { fatal: false, blames: "size" });
}

function toUnusableError(problem: string): ModelError {
  const isCutOff = problem === CUT_OFF || problem === UNCLOSED;
  const remedy = isCutOff
    ? phrase`Choose a ${setting.model} that reasons less, or can write longer replies.`
    : phrase`Run again, or choose a stronger ${setting.model}.`;
  return new ModelError(
    `The model's reply could not be used, even after a second try: ${problem}.`,
    { remedy, fatal: false, blames: isCutOff ? "size" : undefined },
  );
}
