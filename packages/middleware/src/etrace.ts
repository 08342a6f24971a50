import { AIMessage, type BaseMessage } from "@langchain/core/messages";
import { errorMessage } from "@revtrace/core/internal";
import { type Decision, disownImitation } from "@revtrace/etrace-cache";
import { type AgentMiddleware, createMiddleware } from "langchain";
import { findChange } from "./change.ts";
import { digestModel } from "./fingerprint.ts";
import { findOpeningMessages, readText, splitAtUser } from "./messages.ts";
import { type ETraceOptions, ReviewContext, resolveOptions, type Store } from "./options.ts";
import { finishRun, type Invocation, startRun, writeHint } from "./review-run.ts";
import { addHints, listNotes, type RunRecord, writeNote } from "./run-record.ts";

export type ETraceMiddleware = AgentMiddleware<undefined, typeof ReviewContext, ReviewContext>;

/** What LangChain's handler gives for a structured response, though its types say a message. */
interface Answer {
  messages: BaseMessage[];
  structuredResponse?: unknown;
}

const DIFF_ADVICE =
  "Put the diff in the first user message, or pass it with `agent.invoke(input, { context: { diff } })`.";

/** It only wraps model calls, since every other hook is a step that counts towards `recursionLimit`. */
export function etraceMiddleware<Response>(
  options: ETraceOptions<Response>,
  hurriedAfter = Number.POSITIVE_INFINITY,
): ETraceMiddleware {
  const { etraceStore } = options;
  const runOptions = etraceStore && { ...options, etraceStore, hurriedAfter };
  // Keyed by one step's messages, so that a retried first call asks the cache once.
  const starts = new WeakMap<readonly BaseMessage[], RunRecord>();
  const warned = new Set<string>();

  /** The cache never fails a review: its faults cost one warning each. */
  async function attempt<T>(
    describe: (cause: string) => string,
    work: () => Promise<T>,
  ): Promise<T | undefined> {
    try {
      return await work();
    } catch (error) {
      const message = describe(errorMessage(error));
      if (warned.has(message)) return undefined;
      warned.add(message);
      if (options.onWarning) options.onWarning(message);
      else process.emitWarning(message, "RevtraceWarning");
      return undefined;
    }
  }

  async function decide(invocation: Invocation, message: string): Promise<RunRecord | undefined> {
    const { context } = invocation;
    const ready: Decision | undefined = context.etraceDecision ?? options.etraceDecision;
    if (ready) {
      const found = context.diff ? findChange(message, context) : undefined;
      return { hint: writeHint(ready, message, found, options) };
    }
    const started = runOptions && (await startRun(invocation, runOptions));
    if (!started) return undefined;
    const { decision, ...run } = started;
    await attempt(
      (cause) => `\`onDecision\` failed: ${cause}`,
      async () => options.onDecision?.(structuredClone(decision)),
    );
    return run;
  }

  async function start(invocation: Invocation): Promise<RunRecord> {
    const known = starts.get(invocation.thread);
    if (known) return known;
    const message = readText(findOpeningMessages(invocation.thread));
    const decided = await attempt(
      (cause) => `The e-trace cache was not used. ${cause} ${DIFF_ADVICE}`,
      () => decide(invocation, message),
    );
    const hint = decided?.hint ?? (etraceStore ? disownImitation(message) : null);
    const run = { ...decided, hint };
    starts.set(invocation.thread, run);
    return run;
  }

  async function store(invocation: Invocation, answer: Answer): Promise<void> {
    const thread = [...invocation.thread, ...answer.messages];
    const notes = listNotes(splitAtUser(thread).at(-1) ?? []);
    const lookup = notes[0]?.run?.lookup;
    if (!runOptions || !lookup || notes.some(({ model }) => model !== lookup.model)) return;
    await attempt(
      (cause) => `The review was not stored. ${cause}`,
      () => finishRun({ ...invocation, thread }, lookup, answer.structuredResponse, runOptions),
    );
  }

  return createMiddleware({
    name: "PRReviewETraceMiddleware",
    contextSchema: ReviewContext,
    async wrapModelCall(request, handler) {
      const { context, signal } = request.runtime;
      const thread = request.state.messages;
      const invocation = { ...request, thread, context, signal };
      const isFirst = !splitAtUser(thread).at(-1)?.some(AIMessage.isInstance);
      const run = isFirst ? await start(invocation) : undefined;
      const messages = addHints(request.messages, thread, run);
      const result = await handler({ ...request, messages });

      const answer: Answer = AIMessage.isInstance(result) ? { messages: [result] } : result;
      const reply = answer.messages?.find(AIMessage.isInstance);
      if (!reply || !(etraceStore || run?.hint)) return result;
      writeNote(reply, { model: digestModel(request.model), run });
      const isLast = "structuredResponse" in answer || !reply.tool_calls?.length;
      if (isLast && options.autoStore !== false) await store(invocation, answer);
      return result;
    },
  });
}

/** The hint and the storing, without the rest of `for_code_review`. `new` is optional. */
export const PRReviewETraceMiddleware = function PRReviewETraceMiddleware(
  input: Store | ETraceOptions = {},
): ETraceMiddleware {
  return etraceMiddleware(resolveOptions(input));
} as {
  <Response>(options?: Store | ETraceOptions<Response>): ETraceMiddleware;
  new <Response>(options?: Store | ETraceOptions<Response>): ETraceMiddleware;
};
