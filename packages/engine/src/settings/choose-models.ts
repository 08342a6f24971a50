import { InputError } from "@revtrace/core";
import { chooseModel, findKey, type ModelChoice, type ModelPreferences } from "@revtrace/models";
import { findProvider } from "@revtrace/models/internal";
import type { Config } from "../config/schema.ts";

export interface ChosenModels {
  model: ModelChoice | "none" | "missing";
  stageModels: Record<string, ModelChoice>;
  fallbackModels?: ModelChoice[];
  /** The config's keys that the user's own choice of provider overrules. */
  overruled: string[];
}

/** The provider that the options name, or their fallback if no other could be asked. */
export function applyFallback(
  { provider, fallbackProvider }: ModelPreferences & { fallbackProvider?: string | undefined },
  config: Config,
  env: NodeJS.ProcessEnv,
): ModelPreferences["provider"] {
  if (provider || !fallbackProvider) return provider;
  const configured = findProvider(config.provider);
  const lacksKey =
    configured?.needsCredentials(env) &&
    !configured.secretVariables.some((name) => env[name]?.trim());
  const isUsable = config.provider ? !lacksKey : chooseModel({}, env) !== undefined;
  return isUsable ? undefined : fallbackProvider;
}

/** A provider that the user names gets the whole change: no config sends any of it to another. */
export function chooseModels(
  options: ModelPreferences,
  config: Config,
  env: NodeJS.ProcessEnv,
): ChosenModels {
  const provider = options.provider ?? config.provider;
  // The config's models are not the agent's, so its reviews must not be cached under their names.
  const agent = provider?.toLowerCase() === "agent" && chooseModel(options, env);
  if (agent) return { model: agent, stageModels: {}, overruled: [] };

  const sameProvider = config.provider === undefined || config.provider === provider;
  // What the config says of a model holds only for the config's model.
  const sameModel =
    sameProvider && (!options.model || !config.model || options.model === config.model);
  const known: Partial<Config> = sameModel ? config : {};
  const main = chooseModel(
    {
      provider,
      model: options.model ?? (sameProvider ? config.model : undefined),
      baseUrl: options.baseUrl,
      contextWindow: options.contextWindow ?? known.contextWindow,
      baseModel: options.baseModel ?? known.baseModel,
      price: options.price ?? known.price,
    },
    env,
  );
  if (!main)
    return { model: provider === "none" ? "none" : "missing", stageModels: {}, overruled: [] };

  const overruled: string[] = [];
  const chooseOther = (
    key: string,
    entry: Config["stageModels"][string],
  ): ModelChoice | undefined => {
    const wanted = typeof entry === "string" ? { model: entry } : entry;
    const ownProvider = wanted.provider ?? config.provider ?? main.provider;
    const atMain = ownProvider === main.provider;
    if (!atMain && options.provider) {
      overruled.push(key);
      return undefined;
    }
    if (!atMain && ownProvider === "openai-compatible") {
      throw new InputError(
        `The config's ${key} can't use openai-compatible beside ${main.provider}, since REVTRACE_BASE_URL would redirect both. Make it the main provider, and name ${main.provider} for the others.`,
      );
    }
    const twin = atMain && wanted.model === main.id ? main : undefined;
    return chooseModel(
      {
        provider: ownProvider,
        model: wanted.model,
        baseUrl: atMain ? options.baseUrl : undefined,
        contextWindow: wanted.contextWindow ?? (atMain ? main.contextWindow : undefined),
        baseModel: wanted.baseModel ?? twin?.baseModel,
        price: wanted.price ?? twin?.price,
      },
      env,
    );
  };
  const stageModels = Object.fromEntries(
    Object.entries(config.stageModels).flatMap(([stage, entry]) => {
      const choice = chooseOther(`stageModels.${stage}`, entry);
      return choice ? [[stage, choice]] : [];
    }),
  );
  const fallbackModels = config.fallbackModels.flatMap(
    (entry, at) => chooseOther(`fallbackModels[${at}]`, entry) ?? [],
  );
  return { model: main, stageModels, fallbackModels, overruled };
}

/** Leaves out each fallback whose key is not here: a spare must not keep a review from starting. */
export function keepUsable(
  fallbacks: readonly ModelChoice[],
  env: NodeJS.ProcessEnv,
): { usable: ModelChoice[]; warnings: string[] } {
  const warnings: string[] = [];
  const usable = fallbacks.filter((choice) => {
    try {
      findKey(choice, env);
      return true;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      warnings.push(`The fallback ${choice.id} is left out. ${error.message}`);
      return false;
    }
  });
  return { usable, warnings };
}
