import type { Workspace } from "@revtrace/core";
import { chooseModel, type ModelPreferences } from "@revtrace/models";
import { loadConfig } from "../config/load.ts";
import {
  dropUndefined,
  overlaySettings,
  type ResolvedSettings,
  toCheckSettings,
} from "../settings/settings.ts";
import type { Setup } from "../setup.ts";
import type { EngineFixOptions } from "./options.ts";

/** The review's settings, with the fix's own options laid over them. */
export async function resolveFixSettings(
  setup: Setup,
  review: ResolvedSettings,
  options: EngineFixOptions,
  workspace: Workspace,
): Promise<ResolvedSettings> {
  const readChecks = async () => toCheckSettings(await loadConfig(setup, undefined, workspace));
  return {
    ...chooseFixModels(review, options, setup.env),
    rules: review.rules,
    settings: overlaySettings(review.settings, options),
    checks: options.runChecks ? (review.checks ?? (await readChecks())) : null,
  };
}

function chooseFixModels(
  { model, stageModels, fallbackModels }: ResolvedSettings,
  options: EngineFixOptions,
  env: NodeJS.ProcessEnv,
): Pick<ResolvedSettings, "model" | "stageModels" | "fallbackModels"> {
  const { provider, baseUrl, contextWindow, baseModel, price, modelDefaults } = options;
  const named = dropUndefined({
    provider,
    model: options.model,
    baseUrl,
    contextWindow,
    baseModel,
    price,
  });
  if (Object.keys(named).length === 0 && model !== "missing")
    return { model, stageModels, fallbackModels };

  const keepsProvider =
    typeof model === "object" && (provider ?? model.provider) === model.provider;
  const wanted: ModelPreferences = keepsProvider
    ? {
        provider: model.provider,
        model: model.id,
        baseUrl: model.baseUrl ?? undefined,
        // These hold only for the review's model.
        ...(options.model === undefined && {
          contextWindow: model.contextWindow,
          baseModel: model.baseModel,
          price: model.price,
        }),
        ...named,
      }
    : { ...modelDefaults, ...(model === "none" && { provider: model }), ...named };
  const chosen = chooseModel(wanted, env);
  return { model: chosen ?? (wanted.provider === "none" ? "none" : "missing"), stageModels: {} };
}
