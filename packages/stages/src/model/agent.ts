import { AIMessage, type BaseMessage, HumanMessage } from "@langchain/core/messages";
import { ModelError } from "@revtrace/core";
import { type AgentMiddleware, createAgent, createMiddleware, MiddlewareError } from "langchain";
import type { z } from "zod";
import { repairMessage } from "../prompts/messages.ts";
import { shorten } from "../wording.ts";
import type { CallLog, ModelGateway } from "./gateway.ts";
import { type Reading, readReply } from "./read-reply.ts";
import { wireSchemaOf } from "./replies.ts";

export interface Question<T extends z.ZodObject> {
  /** Names the reply's schema to the provider. */
  name: "lens" | "verifier" | "skeleton" | "summary";
  instructions: string;
  message: string;
  reply: T;
  /** A gap that is worth the one repair, though the reply is used even if the gap remains. */
  gapIn?(value: z.infer<T>): string | undefined;
  middleware?: AgentMiddleware[];
}

export type Ask = <T extends z.ZodObject>(question: Question<T>) => Promise<z.infer<T>>;

/** Of a bad reply, this much goes back to the model so that it can mend it. */
const LONGEST_ECHO = 4000;

/** Each question goes to a new agent, which has seen nothing else. */
export function askThrough(gateway: ModelGateway, log: CallLog): Ask {
  return async (question) => {
    const middleware = (question.middleware ?? []).concat(checkedReply(question, gateway, log));
    const { model } = gateway;
    const agent = createAgent({ model, systemPrompt: question.instructions, middleware });
    try {
      const { messages } = await agent.invoke({ messages: [new HumanMessage(question.message)] });
      return question.reply.parse(JSON.parse(messages.at(-1)?.text ?? ""));
    } catch (error) {
      throw error instanceof MiddlewareError ? error.cause : error;
    }
  };
}

/**
 * The innermost middleware. It calls the model itself: LangChain's `responseFormat` lets cut-off
 * and prose replies through, and its own handler has no way to time out one attempt.
 */
function checkedReply<T extends z.ZodObject>(
  question: Question<T>,
  gateway: ModelGateway,
  log: CallLog,
): AgentMiddleware {
  return createMiddleware({
    name: "CheckedReply",
    async wrapModelCall(request) {
      const settings = {
        ...request.modelSettings,
        ...gateway.driver.replySettings(question.name, wireSchemaOf(question.reply)),
      };
      const send = async (turns: BaseMessage[]): Promise<[string, Reading<z.infer<T>>]> => {
        const messages = [request.systemMessage, ...request.messages, ...turns];
        const reply = await gateway.call({ messages, settings }, log);
        return [reply.text, readReply(reply, question.reply)];
      };

      const [text, first] = await send([]);
      const problem = "problem" in first ? first.problem : question.gapIn?.(first.value);
      if (problem === undefined) return answerOf(first);

      const echo = new AIMessage(shorten(text.trim(), LONGEST_ECHO) || "(no reply)");
      const repair = send([echo, new HumanMessage(repairMessage(problem))]);
      if ("problem" in first) return answerOf((await repair)[1]);
      // The first reply was only incomplete, and what it did say must outlive a failed repair.
      const [, second] = await repair.catch(() => [text, first] as const);
      return answerOf("value" in second && !question.gapIn?.(second.value) ? second : first);
    },
  });
}

function answerOf<T>(reading: Reading<T>): AIMessage {
  if ("value" in reading) return new AIMessage(JSON.stringify(reading.value));
  throw new ModelError(
    `The model's reply could not be used, even after a second try: ${reading.problem}. Run again, or choose a stronger --model.`,
    { fatal: false },
  );
}
