import type { Workspace } from "@revtrace/core";
import { chooseModel, type ModelPreferences } from "@revtrace/models";
import { ReviewSettings } from "@revtrace/stages";
import { loadConfig } from "../config/load.ts";
import type { Context } from "../context.ts";
import { type ResolvedSettings, resolveSettings, toMilliseconds } from "../settings/settings.ts";
import type { FixOptions } from "./options.ts";

/** The review's settings, with the fix's own options laid over them. */
export async function resolveFixSettings(
  { cwd, env }: Context,
  review: ResolvedSettings,
  options: FixOptions,
  workspace: Workspace,
): Promise<ResolvedSettings> {
  const { maxCost, maxTokens, maxRetries, concurrency, timeout } = options;
  const timeoutMs = toMilliseconds(timeout);
  const limits = { maxCostUsd: maxCost, maxTokens, maxRetries, concurrency, timeoutMs };
  const readChecks = async (): Promise<ResolvedSettings["checks"]> => {
    const config = await loadConfig(cwd, undefined, workspace);
    return resolveSettings({ provider: "none", runChecks: true }, config, env).resolved.checks;
  };
  return {
    ...chooseFixModels(review, options, env),
    rules: review.rules,
    settings: ReviewSettings.parse({ ...review.settings, ...dropUndefined(limits) }),
    checks: options.runChecks ? (review.checks ?? (await readChecks())) : null,
  };
}

function chooseFixModels(
  { model, stageModels }: ResolvedSettings,
  options: FixOptions,
  env: NodeJS.ProcessEnv,
): Pick<ResolvedSettings, "model" | "stageModels"> {
  const { provider, baseUrl, contextWindow, modelDefaults } = options;
  const named = dropUndefined({ provider, model: options.model, baseUrl, contextWindow });
  if (Object.keys(named).length === 0 && model !== "missing") return { model, stageModels };

  const keepsProvider =
    typeof model === "object" && (provider ?? model.provider) === model.provider;
  const wanted: ModelPreferences = keepsProvider
    ? {
        provider: model.provider,
        model: model.id,
        baseUrl: model.baseUrl ?? undefined,
        // The review's context window holds only for the review's model.
        contextWindow: options.model === undefined ? (model.contextWindow ?? undefined) : undefined,
        ...named,
      }
    : { ...modelDefaults, ...(model === "none" && { provider: model }), ...named };
  const chosen = chooseModel(wanted, env);
  return { model: chosen ?? (wanted.provider === "none" ? "none" : "missing"), stageModels: {} };
}

function dropUndefined<T extends object>(values: T): Partial<T> {
  const given = Object.entries(values).filter(([, value]) => value !== undefined);
  return Object.fromEntries(given) as Partial<T>;
}
