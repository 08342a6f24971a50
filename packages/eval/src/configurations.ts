import { InputError } from "@revtrace/core";
import { chooseModel, findKey, type ModelChoice } from "@revtrace/models";
import { loadConfig } from "@revtrace/engine/internal";
import { resolveSettings } from "@revtrace/engine/internal";
import type { ResolvedSettings, SettingOptions } from "@revtrace/engine/internal";
import type { Configuration } from "./result.ts";

export interface JudgeFlags {
  judgeProvider?: string;
  judgeModel?: string;
  judgeBaseUrl?: string;
}

const NO_MODEL =
  "There is no model to evaluate. Set a provider's key, or pass --provider: ollama or openai-compatible for your own server, none for the analyzers alone.";

/**
 * A from the first flags, and B from those with the flags after `vs` laid over them. Only
 * `--config` names a config: one in a reviewed repository would make each change another test.
 */
export async function resolveConfigurations(
  first: SettingOptions,
  second: SettingOptions | undefined,
  env: NodeJS.ProcessEnv,
): Promise<{ configurations: [Configuration, ...Configuration[]]; warnings: string[] }> {
  const warnings: string[] = [];
  async function resolve(name: string, flags: SettingOptions): Promise<Configuration> {
    const config = await loadConfig(flags.config, undefined);
    const { recipe, warnings: own } = resolveSettings({ ...flags, etrace: "off" }, config, env);
    const { model, stageModels, settings, rules } = recipe;
    if (model === "missing") throw new InputError(NO_MODEL);
    warnings.push(...own.map((warning) => `${name}: ${warning}`));
    return { name, configFile: flags.config ?? null, model, stageModels, settings, rules };
  }

  const a = await resolve("A", first);
  if (!second) return { configurations: [a], warnings };

  const both = { ...first, ...second };
  const provider = both.provider ?? (await loadConfig(both.config, undefined)).provider;
  // One provider's model means nothing to another, and its server must not get the other's key.
  const { model: _model, baseUrl: _baseUrl, contextWindow: _window, ...portable } = first;
  const moves = provider !== undefined && provider !== nameProvider(a.model);
  const b = await resolve("B", moves ? { ...portable, ...second } : both);
  if (serializeSettings(a) === serializeSettings(b)) {
    warnings.push(
      "A and B are the same configuration, so any difference between them is chance. B takes A's flags, and a flag beats a config file.",
    );
  }
  return { configurations: [a, b], warnings };
}

/** At the first configuration's provider and server, unless the flags name others. */
export function chooseJudge(
  { judgeProvider, judgeModel, judgeBaseUrl }: JudgeFlags,
  reviewer: ResolvedSettings["model"],
  env: NodeJS.ProcessEnv,
): ModelChoice | undefined {
  if ((judgeProvider ?? judgeModel ?? judgeBaseUrl) === undefined) return undefined;
  const provider = judgeProvider ?? nameProvider(reviewer);
  const host = typeof reviewer === "object" && reviewer.provider === provider ? reviewer : null;
  try {
    const baseUrl = judgeBaseUrl ?? host?.baseUrl;
    const choice = chooseModel({ provider, model: judgeModel, baseUrl }, env);
    if (!choice || choice.provider === "mock") {
      throw new InputError(`Provider ${provider} has no model. Pass --judge-provider.`);
    }
    findKey(choice, env);
    return choice;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(
      `The judge: ${error.message.replaceAll("--base-url", "--judge-base-url")}`,
    );
  }
}

function nameProvider(model: ResolvedSettings["model"]): string {
  return typeof model === "object" ? model.provider : model;
}

function serializeSettings({ model, stageModels, settings, rules }: Configuration): string {
  return JSON.stringify([model, stageModels, settings, rules]);
}
