import { errorMessage } from "@revtrace/core/internal";
import { type PRReviewETraceStore, renderHint } from "@revtrace/etrace-cache";
import { type AgentMiddleware, createMiddleware } from "langchain";
import { z } from "zod";
import { describeModelSettings } from "./fingerprint.ts";
import { findOpeningMessages, withHint } from "./messages.ts";
import { type ETraceOptions, ReviewContext, resolveOptions } from "./options.ts";
import { finishRun, type ReviewRun, type RunOptions, startRun } from "./review-run.ts";

export type ETraceMiddleware = AgentMiddleware<undefined, typeof ReviewContext, ReviewContext>;

const NAME = "PRReviewETraceMiddleware";

/** The ids of the invocation's opening messages. Each invocation has its own array. */
const RunState = z.object({ _etraceOpening: z.custom<string[]>().optional() });

export function etraceMiddleware<Response>(
  options: ETraceOptions<Response>,
  hurriedAfter = Number.POSITIVE_INFINITY,
): ETraceMiddleware {
  const { etraceStore } = options;
  return etraceStore
    ? recallingMiddleware({ ...options, etraceStore, hurriedAfter })
    : createMiddleware({
        name: NAME,
        contextSchema: ReviewContext,
        wrapModelCall(request, handler) {
          const decision = request.runtime.context.etraceDecision ?? options.etraceDecision;
          const hint = decision ? renderHint(decision, options) : null;
          return handler({ ...request, messages: withHint(request.messages, hint) });
        },
      });
}

/** The hint and the storing, without the rest of `for_code_review`. `new` is optional. */
export const PRReviewETraceMiddleware = function PRReviewETraceMiddleware(
  input: PRReviewETraceStore | ETraceOptions = {},
): ETraceMiddleware {
  return etraceMiddleware(resolveOptions(input));
} as {
  <Response>(options?: PRReviewETraceStore | ETraceOptions<Response>): ETraceMiddleware;
  new <Response>(options?: PRReviewETraceStore | ETraceOptions<Response>): ETraceMiddleware;
};

function recallingMiddleware<Response>(options: RunOptions<Response>): ETraceMiddleware {
  // Keyed by the state's array, so that concurrent runs stay apart and a failed one leaves nothing.
  const runs = new WeakMap<string[], Promise<ReviewRun | undefined>>();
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

  const middleware = createMiddleware({
    name: NAME,
    contextSchema: ReviewContext,
    stateSchema: RunState,
    beforeAgent: ({ messages }) => ({
      _etraceOpening: findOpeningMessages(messages).flatMap(({ id }) => id ?? []),
    }),
    async wrapModelCall(request, handler) {
      const { context, signal } = request.runtime;
      const ids = request.state._etraceOpening ?? [];
      const ready = context.etraceDecision ?? options.etraceDecision;
      if (!ready && !runs.has(ids)) {
        const opening = request.state.messages.filter(({ id }) => id && ids.includes(id));
        const starting = attempt(
          (cause) =>
            `The e-trace cache was not used. ${cause} Put the diff in the first user message, or pass it with \`agent.invoke(input, { context: { diff } })\`.`,
          async () => {
            const started = await startRun({ ...request, opening, context, signal }, options);
            await attempt(
              (cause) => `\`onDecision\` failed: ${cause}`,
              async () => options.onDecision?.(structuredClone(started.decision)),
            );
            return started;
          },
        );
        runs.set(ids, starting);
      }
      const run = await runs.get(ids);
      run?.models.add(describeModelSettings(request.model));
      const hint = ready ? renderHint(ready, options) : (run?.hint ?? null);
      return handler({ ...request, messages: withHint(request.messages, hint, ids[0]) });
    },
    async afterAgent(state) {
      const run = await runs.get(state._etraceOpening ?? []);
      if (!run || options.autoStore === false) return;
      await attempt(
        (cause) => `The review was not stored. ${cause}`,
        () => finishRun(run, state, options),
      );
    },
  });
  // The state is private, so it is no part of the type.
  return middleware as unknown as ETraceMiddleware;
}
