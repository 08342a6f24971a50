import type { BindToolsInput } from "@langchain/core/language_models/chat_models";
import {
  AIMessage,
  type BaseMessage,
  HumanMessage,
  mapStoredMessageToChatMessage,
} from "@langchain/core/messages";
import { type CallNeeds, ModelError } from "@revtrace/core";
import { cutAfter, phrase, setting } from "@revtrace/core/internal";
import { type AgentMiddleware, createMiddleware } from "langchain";
import type { z } from "zod";
import { type Claim, toWireSchema } from "../findings/replies.ts";
import { repairMessage } from "../lenses/messages.ts";
import type { ModelGateway } from "./gateway.ts";
import type { SharedStart } from "./prompt-cache.ts";
import { findToolRequest, namesAFinding, type Reply, readReply } from "./read-reply.ts";
import type { StageLog } from "./stage-log.ts";
import type { Reading } from "./validate-reply.ts";

export interface ReplyRules<T extends z.ZodObject> {
  /** Names the reply's schema to the provider. */
  name: "lens" | "verifier" | "skeleton" | "summary" | "editor" | "confirmer";
  reply: T;
  /**
   * Names what a valid reply lacks. The model is asked once more, and the first reply is kept if
   * that fails.
   */
  findGap?(value: z.infer<T>): string | undefined;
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

/** Of a bad reply, this much goes back to the model so that it can mend it. */
const LONGEST_ECHO = 4000;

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

/** Reads a reply, and asks once more if it is unusable. `shown` is the text that the model was given. */
export async function readOrRepair<T extends z.ZodObject>(
  reply: Reply,
  rules: Omit<ReplyRules<T>, "name">,
  shown: string,
  send: (turns: BaseMessage[]) => Promise<Reply>,
  writeRepair: (problem: string) => string = repairMessage,
): Promise<Reading<z.infer<T>>> {
  const first = readReply(reply, rules.reply, shown);
  const findProblem = (reading: Reading<z.infer<T>>): string | undefined =>
    "problem" in reading
      ? reading.problem
      : (reading.unread?.problem ?? rules.findGap?.(reading.value));
  const problem = findProblem(first);
  if (problem === undefined) return first;

  const echo = new AIMessage(cutAfter(reply.text.trim(), LONGEST_ECHO) || "(no reply)");
  const repair = send([echo, new HumanMessage(writeRepair(problem))]).then((again) =>
    readReply(again, rules.reply, shown),
  );
  if ("problem" in first) return refuseLostFindings(reply, await repair);
  // The first reply was only incomplete, and what it did say must outlive a failed repair.
  const second = await repair.catch(() => first);
  if ("problem" in second || findProblem(second)) return first;
  return keepsFindings(first.value, first.unread?.listed, second.value) ? second : first;
}

/** Whether a repair has as many findings as were listed, with one at each place that could be read. */
function keepsFindings(first: object, listed: number | undefined, repaired: object): boolean {
  const [before, after] = [listFindings(first), listFindings(repaired)];
  if (!before || !after) return true;
  return (
    after.length >= (listed ?? before.length) &&
    before.every(({ path, line, evidence }) =>
      after.some((one) => one.path === path && (one.line === line || one.evidence === evidence)),
    )
  );
}

function listFindings(value: object): Claim[] | undefined {
  return (value as { findings?: Claim[] }).findings;
}

/**
 * A repaired reply that drops all of the first reply's findings is refused, so that it can't look
 * clean.
 */
function refuseLostFindings<T extends Record<string, unknown>>(
  bad: Reply,
  repaired: Reading<T>,
): Reading<T> {
  const isClean =
    "value" in repaired && !repaired.unread && listFindings(repaired.value)?.length === 0;
  const lostAll = isClean && namesAFinding(bad);
  return lostAll ? { problem: "it left out the findings of the first try" } : repaired;
}

function toAnswerMessage<T extends z.ZodObject>(
  reading: Reading<z.infer<T>>,
  { onUnread }: ReplyRules<T>,
): AIMessage {
  if ("problem" in reading) throw toUnusableError(reading.problem);
  // The other lists answer by number, so their callers see which answers are missing.
  if (reading.unread && listFindings(reading.value)) {
    if (!onUnread) throw toUnusableError(reading.unread.problem);
    onUnread(reading.unread.problem);
  }
  return new AIMessage(JSON.stringify(reading.value));
}

function toUnusableError(problem: string): ModelError {
  return new ModelError(
    `The model's reply could not be used, even after a second try: ${problem}.`,
    { remedy: phrase`Run again, or choose a stronger ${setting.model}.`, fatal: false },
  );
}
