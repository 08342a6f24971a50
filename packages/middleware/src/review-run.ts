import type { BaseChatModel } from "@langchain/core/language_models/chat_models";
import type { BaseMessage } from "@langchain/core/messages";
import { InputError } from "@revtrace/core";
import { fence } from "@revtrace/core/internal";
import {
  adaptDecision,
  type Change,
  type Decision,
  maskDiff,
  type PRReviewETraceStore,
  renderHint,
} from "@revtrace/etrace-cache";
import { findChange } from "./change.ts";
import { type AgentSetup, computeFingerprint } from "./fingerprint.ts";
import { listToolTurns } from "./messages.ts";
import type { ETraceOptions, ReviewContext } from "./options.ts";
import { listFilesRead, parseReview, wasCutShort, wasOverBudget } from "./outcome.ts";

/** One invocation's change, and what the cache decided for it. */
export interface ReviewRun {
  change: Change & { reviewer: string };
  decision: Decision;
  hint: string | null;
  /** Those that the run called. A fallback's review is not the first model's. */
  models: Set<string>;
}

export interface RunOptions<Response> extends ETraceOptions<Response> {
  etraceStore: PRReviewETraceStore;
  /** A run that made this many tool calls was told to stop, so its review may be incomplete. */
  hurriedAfter: number;
}

interface Invocation extends AgentSetup {
  opening: readonly BaseMessage[];
  context: ReviewContext;
  signal: AbortSignal | undefined;
}

/** @throws InputError when the invocation holds no readable diff. */
export async function startRun<Response>(
  invocation: Invocation,
  options: RunOptions<Response>,
): Promise<ReviewRun> {
  const { opening, context, signal } = invocation;
  const { diff, inMessage } = findChange(opening, context);
  const change = {
    prSignature: diff,
    title: context.title ?? undefined,
    description: context.description ?? undefined,
    repository: context.repository ?? options.repository,
    reviewer: options.reviewer ?? computeFingerprint(invocation, options.hurriedAfter),
  };
  const policy = { mode: options.etraceMode, strict: options.strict, trustAnonymous: true };
  const recalled = await options.etraceStore.recall({ ...change, ...policy });
  const decision = await adaptDecision(recalled, diff, async (prompt) => {
    const model = options.adaptModel ?? (invocation.model as BaseChatModel);
    // The tag keeps this call's tokens out of the agent's message stream.
    const reply: BaseMessage = await model.invoke(prompt, { signal, tags: ["nostream"] });
    if (wasCutShort([reply])) throw new Error("the reply was cut short.");
    return reply.text;
  });
  const hint = renderHint(decision, options);
  // These hints tell the model to answer from the diff, so it must have it.
  const lacksDiff = !inMessage && (decision.tier === "skeleton" || decision.tier === "adapt");
  return {
    change,
    decision,
    models: new Set(),
    hint: lacksDiff ? `${fence("diff", maskDiff(diff))}\n${hint}` : hint,
  };
}

/** Stores the run's review, if it is whole. @throws InputError when it can't be understood. */
export async function finishRun<Response>(
  { change, decision, models }: ReviewRun,
  state: { messages: readonly BaseMessage[]; structuredResponse?: unknown },
  options: RunOptions<Response>,
): Promise<void> {
  const { messages, structuredResponse: response } = state;
  const uses = listToolTurns(messages).flat();
  // A review that arrives as a tool call is answered like one, with the review itself.
  const toolUses = uses.filter(({ result }) => result.text !== JSON.stringify(response));
  const wasHurried = toolUses.length >= options.hurriedAfter || toolUses.some(wasOverBudget);
  if (wasHurried || wasCutShort(messages) || models.size > 1) return;
  if (response === undefined || response === null) {
    throw new InputError(
      "The run ended without a structured review. Give the agent a `responseFormat`, or set `autoStore: false`.",
    );
  }
  const review = options.toReview ? options.toReview(response as Response) : parseReview(response);
  if (review === null) return;
  if (review === undefined) {
    throw new InputError(
      "Its schema is not `{ summary, findings: [{ title }] }`. Pass `toReview` to map it to that.",
    );
  }
  // A reply that says the hint did not match holds no review at all.
  if (options.replyHasMatches && (response as { matches?: unknown }).matches === false) return;
  const filesInspected = listFilesRead(toolUses);
  const sources = messages.map(({ text }) => text);
  const { tier } = decision;
  await options.etraceStore.store({ ...change, review, filesInspected, sources, tier });
}
