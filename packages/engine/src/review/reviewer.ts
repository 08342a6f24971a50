import { createAnalyzers, createContextSource } from "@revtrace/analyzers";
import { wordProblem } from "@revtrace/core";
import { phrase, setting } from "@revtrace/core/internal";
import { connectModel, KEY_VARIABLES } from "@revtrace/models";
import type { Reviewer, ReviewerOptions } from "@revtrace/stages";
import type { RepositoryAccess } from "../change/change.ts";
import type { ResolvedSettings } from "../settings/settings.ts";
import type { Setup } from "../setup.ts";
import type { OpenCache } from "../stores/cache.ts";
import type { EngineReviewOptions } from "./options.ts";

export const MISSING_MODEL_ADVICE = phrase`Set one of ${KEY_VARIABLES.join(", ")} in the environment or in .env, or pass ${setting.provider}: agent to have your coding agent be the model with no key, ollama or openai-compatible for your own server, none for the analyzers alone.`;
const DRAIN_TIMEOUT_MS = 2000;

interface ReviewerParts extends Pick<EngineReviewOptions, "connect" | "withoutModel"> {
  access?: RepositoryAccess | undefined;
  /** Without one, nothing is reused or stored. */
  cache?: Pick<OpenCache, "store" | "scope"> | undefined;
  /** Where parsed files are kept for the next review. */
  parseCacheFile?: string | undefined;
}

/** Connects the chosen models, and gathers all else that `createReviewer` and `createFixer` take. */
export async function toReviewerOptions(
  { env, grammarFolder, settingNames, warn }: Setup,
  { model, stageModels, fallbackModels = [], settings, rules, checks }: ResolvedSettings,
  parts: ReviewerParts = {},
): Promise<ReviewerOptions> {
  const { access, cache, withoutModel, connect = (choice) => connectModel(choice, env) } = parts;
  const main =
    typeof model === "object"
      ? await connect(model)
      : { model: model === "none" ? model : undefined };
  const byStage = await Promise.all(
    Object.entries(stageModels).map(async ([stage, choice]) => [stage, await connect(choice)]),
  );
  return {
    ...settings,
    ...main,
    stageModels: Object.fromEntries(byStage),
    fallbackModels: await Promise.all(fallbackModels.map((choice) => connect(choice))),
    missingModelAdvice: withoutModel ?? wordProblem(MISSING_MODEL_ADVICE, settingNames),
    settingNames,

    analyzers: createAnalyzers({ grammarFolder }),
    context: createContextSource({ grammarFolder, cacheFile: parts.parseCacheFile }),
    workspace: access?.workspace,
    checks: checks ? access?.checksWith?.(checks) : undefined,
    rules,
    etraceStore: cache?.store,
    repository: cache?.scope,
    onWarning: warn,
  };
}

/** Waits a little for the observers to get their last events. */
export async function drainEvents(setup: Setup, from: Pick<Reviewer, "drain">): Promise<void> {
  const left = await from.drain({ timeoutMs: DRAIN_TIMEOUT_MS });
  if (left > 0) setup.warn(`${left} trace events were not delivered in time.`);
}
