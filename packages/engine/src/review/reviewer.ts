import { join } from "node:path";
import { createAnalyzers, createContextSource } from "@revtrace/analyzers";
import { type Connection, connectModel, KEY_VARIABLES, type ModelChoice } from "@revtrace/models";
import { createReviewer, type Reviewer, type ReviewerOptions } from "@revtrace/stages";
import type { ScopedCache } from "../stores/cache.ts";
import type { RepositoryAccess } from "../change/local.ts";
import type { ResolvedSettings } from "./request.ts";

const MISSING_MODEL_ADVICE = `Set one of ${KEY_VARIABLES.join(", ")} in the environment or in .env, or pass --provider: ollama or openai-compatible for your own server, none for the analyzers alone.`;

/** The build copies the grammars next to the bundle. */
export const BUNDLED_GRAMMARS = { grammarFolder: join(import.meta.dirname, "grammars") };

export interface Wiring {
  env: NodeJS.ProcessEnv;
  /** Without one, nothing is reused or stored. */
  cache?: ScopedCache | undefined;
  /** Replaces the providers' clients. */
  connect?: (choice: ModelChoice) => Promise<Connection>;
  /** Why no model may be used, whatever is configured, and the cure. It counts as missing. */
  withoutModel?: string | undefined;
  onWarning?: (message: string) => void;
}

export async function wireReviewer(
  ...parts: Parameters<typeof reviewerOptions>
): Promise<Reviewer> {
  return createReviewer(await reviewerOptions(...parts));
}

export async function reviewerOptions(
  recipe: ResolvedSettings,
  { workspace, checksWith }: RepositoryAccess,
  {
    env,
    cache,
    connect = (choice) => connectModel(choice, env),
    onWarning = warn,
    withoutModel,
  }: Wiring,
): Promise<ReviewerOptions> {
  const { model, settings, rules, checks } = recipe;
  const stageModels = Object.entries(recipe.stageModels).map(async ([stage, choice]) => [
    stage,
    await connect(choice),
  ]);
  return {
    ...settings,
    ...(typeof model === "object"
      ? await connect(model)
      : { model: model === "none" ? model : undefined }),
    stageModels: Object.fromEntries(await Promise.all(stageModels)),
    missingModelAdvice: withoutModel ?? MISSING_MODEL_ADVICE,

    analyzers: createAnalyzers(BUNDLED_GRAMMARS),
    context: createContextSource(BUNDLED_GRAMMARS),
    workspace,
    checks: checks ? checksWith?.(checks) : undefined,
    rules,
    etraceStore: cache?.store,
    repository: cache?.scope,
    onWarning,
  };
}
