import type { BaseChatModel } from "@langchain/core/language_models/chat_models";
import { raceWithSignal } from "@langchain/core/runnables";
import { type ModelDriver, ModelError } from "@revtrace/core";
import { errorMessage, phrase, setting } from "@revtrace/core/internal";
import { describeModelSettings } from "@revtrace/middleware/internal";

const REPLY_TOKENS = 4096;
const HOPELESS_STATUSES: unknown[] = [401, 404];
const BLAME_BY_STATUS = new Map<unknown, ModelError["blames"]>([
  [400, "content"],
  [403, "blocked"],
  [413, "size"],
]);

/** For a model that comes without a driver: it keeps its own retries, and has no known price. */
export function defaultDriver(model: BaseChatModel): ModelDriver {
  const { ls_provider, ls_model_name } = model.getLsParams({});
  const contextWindow = model.profile.maxInputTokens ?? null;
  return {
    provider: ls_provider ?? model._llmType(),
    id: ls_model_name ?? model._llmType(),
    revision: describeModelSettings(model),
    standIn: false,
    takesTools: model.profile.toolCalling === true,
    mayCutPrompts: contextWindow === null,
    contextWindow,
    maxOutputTokens: Math.min(REPLY_TOKENS, (contextWindow ?? Infinity) / 4),
    price: () => null,
    replySettings: () => ({}),
    async send(attempt, { signal, timeoutMs }) {
      const timeout = AbortSignal.timeout(timeoutMs);
      const either = AbortSignal.any(signal ? [signal, timeout] : [timeout]);
      try {
        return await raceWithSignal(attempt(either), either);
      } catch (cause) {
        signal?.throwIfAborted();
        const message = timeout.aborted
          ? phrase`The model timed out after ${timeoutMs / 1000} s. Raise ${setting.timeoutMs}.`
          : `The model call failed: ${errorMessage(cause)}`;
        const status = cause instanceof Error && "status" in cause ? cause.status : undefined;
        const fatal = HOPELESS_STATUSES.includes(status);
        throw new ModelError(message, { fatal, blames: BLAME_BY_STATUS.get(status), cause });
      }
    },
  };
}
