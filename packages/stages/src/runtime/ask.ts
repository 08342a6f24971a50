import { HumanMessage } from "@langchain/core/messages";
import type { Decision } from "@revtrace/etrace-cache";
import { forCodeReview } from "@revtrace/middleware";
import { createAgent, MiddlewareError } from "langchain";
import type { z } from "zod";
import type { LookupSources } from "../context/lookups.ts";
import type { PastLookup } from "../context/past-lookup.ts";
import { wordForAgent } from "../lenses/agent-wording.ts";
import {
  LEAVE_LOOKUPS_TO_VERIFIER,
  writeLanguageInstructions,
  writeToolInstructions,
} from "../lenses/instructions.ts";
import type { ReviewSettings } from "../shared/options.ts";
import { createAgentTools, listLookups } from "./agent-tools.ts";
import type { TokenLimits } from "./budget/token-limits.ts";
import type { ModelGateway } from "./calling/gateway.ts";
import type { ModelPool } from "./calling/model-pool.ts";
import type { SharedStart } from "./calling/prompt-cache.ts";
import { checkedReply, type ReplyRules } from "./checked-reply.ts";
import type { StageLog } from "./logs/stage-log.ts";
import { type Relaying, relayedReply } from "./relayed-reply.ts";

export interface SharedQuestion extends SharedStart {
  /** What the lookups among its parts take of the tools' room. */
  lookupTokens: number;
}

export interface Question<T extends z.ZodObject> extends ReplyRules<T> {
  instructions: string;
  /** The team's rules, which follow everything that is the same for all units. */
  rules?: string;
  /** What comes before the message, and before those of other questions. Such a one gets the tools. */
  shared?: SharedQuestion;
  message: string;
  /** The key in `stageModels` of the model to ask, where that is not the stage's own. */
  modelName?: string;
  /** What the cache decided, for its middleware to turn into a hint. */
  hint?: Decision | null;
  /** Offers the tools, where there is a repository and the model can call them. */
  mayUseTools?: boolean;
  /** Has the tools, which are part of the shared start, but is asked to do without them. */
  sparesTools?: boolean;
  onLookup?(lookup: PastLookup): void;
}

export type Ask = <T extends z.ZodObject>(question: Question<T>) => Promise<z.infer<T>>;

/** Replies that may call tools, before the one that must answer. */
const TOOL_TURNS: Record<ReviewSettings["effort"], number> = { low: 2, medium: 4, high: 8 };
const TOOL_CALLS_PER_TURN = 4;

interface AskOptions {
  models: ModelPool | undefined;
  effort: ReviewSettings["effort"];
  /** Of the text that people will read. */
  language?: string | undefined;
  /** Where tools look things up. */
  sources: LookupSources | undefined;
  relaying: Relaying;
}

/** Each question goes to a new agent, which has seen nothing else. */
export function createAsk(
  stage: string,
  log: StageLog,
  { models, effort, language, sources, relaying }: AskOptions,
): Ask {
  const askModel = async <T extends z.ZodObject>(
    question: Question<T>,
    gateway: ModelGateway,
    { toolTokens }: TokenLimits,
  ): Promise<z.infer<T>> => {
    const { shared, mayUseTools = shared !== undefined } = question;
    const tools =
      mayUseTools && sources && gateway.driver.takesTools && toolTokens > 0
        ? createAgentTools(sources, toolTokens - (shared?.lookupTokens ?? 0), log)
        : [];
    const toolTurns = tools.length > 0 ? TOOL_TURNS[effort] : 0;
    const middleware = forCodeReview({
      etraceDecision: question.hint ?? undefined,
      replyHasMatches: true,
      codeReviewMode: tools.length > 0,
      maxToolCalls: Math.max(toolTurns * TOOL_CALLS_PER_TURN, 1),
    }).concat(
      gateway.driver.relayed
        ? relayedReply(question, log, relaying)
        : checkedReply(question, { gateway, log, tools, toolTurns, effort, shared }),
    );
    const worded = gateway.driver.relayed ? { ...question, ...wordForAgent(question) } : question;
    const { systemPrompt, message } = writePrompt(worded, toolTurns, language);

    const agent = createAgent({ model: gateway.model, systemPrompt, tools, middleware });
    try {
      const { messages } = await agent.invoke(
        { messages: [new HumanMessage(message)] },
        // A model step and a tool step a turn. Unset, the limit would be the surrounding graph's.
        { recursionLimit: 2 * (toolTurns + 1) },
      );
      for (const lookup of listLookups(messages)) question.onLookup?.(lookup);
      return question.reply.parse(JSON.parse(messages.at(-1)?.text ?? ""));
    } catch (error) {
      throw error instanceof MiddlewareError ? error.cause : error;
    }
  };

  return async (question) => {
    if (!models) throw new Error("There is no model to ask.");
    const own = models.gatewayFor(question.modelName ?? stage);
    return models.fallbacks.ask(own, (gateway) => askModel(question, gateway, models.limits));
  };
}

/** What is the same for many calls comes first, so that a provider's cache can serve it. */
function writePrompt<T extends z.ZodObject>(
  { instructions, rules, shared, message, sparesTools }: Question<T>,
  toolTurns: number,
  language: string | undefined,
): { systemPrompt: string; message: string } {
  const hasTools = toolTurns > 0;
  const sections = [
    instructions,
    hasTools && writeToolInstructions(toolTurns),
    language && writeLanguageInstructions(language),
    rules,
  ];
  const ending = hasTools && sparesTools ? `\n\n${LEAVE_LOOKUPS_TO_VERIFIER}` : "";
  return {
    systemPrompt: sections.filter(Boolean).join("\n\n"),
    message: [...(shared?.parts ?? []), message, ending].join(""),
  };
}
