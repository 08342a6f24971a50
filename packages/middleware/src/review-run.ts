import type { BaseChatModel } from "@langchain/core/language_models/chat_models";
import type { BaseMessage } from "@langchain/core/messages";
import { InputError, parseDiff } from "@revtrace/core";
import { fence } from "@revtrace/core/internal";
import {
  adaptDecision,
  type Change,
  condenseLockfiles,
  type Decision,
  type HintOptions,
  maskDiff,
  type PRReviewETraceStore,
  type Review,
  renderHint,
} from "@revtrace/etrace-cache";
import { type FoundChange, findChange } from "./change.ts";
import { type AgentSetup, computeFingerprint, digestModel } from "./fingerprint.ts";
import { findOpeningMessages, listToolTurns, readText } from "./messages.ts";
import type { ETraceOptions, ReviewContext } from "./options.ts";
import { listFilesRead, parseReview, readProse, wasCutShort, wasOverBudget } from "./outcome.ts";
import { listNotes, type RunRecord } from "./run-record.ts";

export interface RunOptions<Response> extends ETraceOptions<Response> {
  etraceStore: PRReviewETraceStore;
  /** A run that made this many tool calls was told to stop, so its review may be incomplete. */
  hurriedAfter: number;
}

export interface Invocation extends AgentSetup {
  thread: readonly BaseMessage[];
  context: ReviewContext;
  signal: AbortSignal | undefined;
}

type Lookup = NonNullable<RunRecord["lookup"]>;

/**
 * Asks the cache, unless the message only follows up on the thread.
 *
 * @throws InputError when the invocation holds no readable diff.
 */
export async function startRun<Response>(
  invocation: Invocation,
  options: RunOptions<Response>,
): Promise<{ decision: Decision; lookup: Lookup; hint: string | null } | undefined> {
  const { thread, context, signal } = invocation;
  const text = readText(findOpeningMessages(thread));
  const found = findChange(text, context);
  const isFollowUp = found
    ? !found.inMessage && listNotes(thread).some(({ run }) => run?.lookup?.change === found.digest)
    : thread.some(({ type }) => type === "ai");
  if (isFollowUp) return undefined;
  if (!found) {
    parseDiff(text); // Throws the reason, for any text but a blank one.
    throw new InputError("The message is empty.");
  }

  const reviewer = options.reviewer ?? computeFingerprint(invocation, options.hurriedAfter);
  const policy = { mode: options.etraceMode, strict: options.strict, trustAnonymous: true };
  const change = describeChange(found, context, options);
  const recalled = await options.etraceStore.recall({ ...change, reviewer, ...policy });
  const decision = await adaptDecision(recalled, found.diff, async (prompt) => {
    const model = options.adaptModel ?? (invocation.model as BaseChatModel);
    // The tag keeps this call's tokens out of the agent's message stream.
    const reply: BaseMessage = await model.invoke(prompt, { signal, tags: ["nostream"] });
    if (wasCutShort([reply])) throw new Error("the reply was cut short.");
    return reply.text;
  });
  const model = digestModel(invocation.model);
  return {
    decision,
    lookup: { change: found.digest, model, reviewer, tier: decision.tier },
    hint: writeHint(decision, text, found, options),
  };
}

/** A shortcut tells the model to answer from the diff, so it brings one that the message lacks. */
export function writeHint(
  decision: Decision,
  message: string,
  found: FoundChange | undefined,
  options: HintOptions,
): string | null {
  const isShortcut = decision.tier === "skeleton" || decision.tier === "adapt";
  const unseen = isShortcut && found?.inMessage === false && found.diff;
  const shown = unseen && decision.tier === "skeleton" ? condenseLockfiles(unseen) : unseen;
  const diff = shown && fence("diff", maskDiff(shown));
  if (!diff) return renderHint(decision, options, message);
  return `${diff}\n${renderHint(decision, options, message + diff)}`;
}

/** Stores the run's review, if it is whole. @throws InputError when it can't be understood. */
export async function finishRun<Response>(
  { thread, context, responseFormat }: Invocation,
  { change, reviewer, tier }: Lookup,
  response: unknown,
  options: RunOptions<Response>,
): Promise<void> {
  const uses = listToolTurns(thread).flat();
  // A review that arrives as a tool call is answered like one, with the review itself.
  const toolUses = uses.filter(({ result }) => result.text !== JSON.stringify(response));
  const wasHurried = toolUses.length >= options.hurriedAfter || toolUses.some(wasOverBudget);
  if (wasHurried || wasCutShort(thread)) return;
  const found = findChange(readText(findOpeningMessages(thread)), context);
  // A run may be resumed without its context.
  if (found?.digest !== change) return;
  if (responseFormat && response === undefined) {
    throw new InputError("The run ended without a structured review.");
  }
  const review =
    response === undefined
      ? readProse(thread.at(-1)?.text ?? "", tier)
      : readResponse(response, options);
  if (review === null) return;
  await options.etraceStore.store({
    ...describeChange(found, context, options),
    reviewer,
    review,
    filesInspected: listFilesRead(toolUses),
    sources: thread.map(({ text }) => text),
    tier,
  });
}

function readResponse<Response>(response: unknown, options: RunOptions<Response>): Review | null {
  const review = options.toReview ? options.toReview(response as Response) : parseReview(response);
  if (review === undefined) {
    throw new InputError(
      "Its schema is not `{ summary, findings: [{ title }] }`. Pass `toReview` to map it to that.",
    );
  }
  // A reply that says the hint did not match holds no review at all.
  const declined = options.replyHasMatches && (response as { matches?: unknown }).matches === false;
  return declined ? null : review;
}

function describeChange(
  { diff }: FoundChange,
  context: ReviewContext,
  { repository }: Pick<ETraceOptions, "repository">,
): Change {
  return {
    prSignature: diff,
    title: context.title ?? undefined,
    description: context.description ?? undefined,
    repository: context.repository ?? repository,
  };
}
