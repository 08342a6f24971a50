import { InputError, type Workspace, wordError, wordProblem } from "@revtrace/core";
import { phrase, setting } from "@revtrace/core/internal";
import type { SettingOptions } from "@revtrace/engine";
import {
  loadConfig,
  type ResolvedSettings,
  resolveSettings,
  type Setup,
} from "@revtrace/engine/internal";
import {
  type Connection,
  chooseModel,
  connectModel,
  findKey,
  type ModelChoice,
} from "@revtrace/models";
import type { AskAloneOptions } from "@revtrace/stages/internal";
import type { Configuration } from "./result.ts";

export interface JudgeOptions {
  judgeProvider?: string;
  judgeModel?: string;
  judgeBaseUrl?: string;
}

export interface Configurations {
  configurations: [Configuration, ...Configuration[]];
  /** A's. */
  fallbackModels: ModelChoice[];
  warnings: string[];
}

const NO_MODEL = phrase`There is no model to evaluate. Set a provider's key, or pass ${setting.provider}: agent to have your coding agent be the model, ollama or openai-compatible for your own server, none for the analyzers alone.`;

/**
 * A has the first options, and B has those with the second laid over them. Where no `config` is
 * named, it is that of `workspace`, or else there is none. Fallbacks would blur which model was
 * measured, so only the judge gets them. `standIn` is the provider to take where none is set up.
 */
export async function resolveConfigurations(
  setup: Setup,
  first: SettingOptions,
  second: SettingOptions | undefined,
  workspace?: Workspace,
  standIn?: string,
): Promise<Configurations> {
  const { env } = setup;
  const warnings: string[] = [];
  let fallbackModels: ModelChoice[] | undefined;
  async function resolve(name: string, options: SettingOptions): Promise<Configuration> {
    const config = await loadConfig(setup, options.config, workspace);
    const { resolved, warnings: own } = resolveSettings({ ...options, etrace: "off" }, config, env);
    const { model, stageModels, settings, rules } = resolved;
    if (model === "missing" && standIn) return resolve(name, { ...options, provider: standIn });
    if (model === "missing") throw new InputError(NO_MODEL);
    fallbackModels ??= resolved.fallbackModels ?? [];
    warnings.push(...own.map((warning) => `${name}: ${warning}`));
    return { name, configFile: options.config ?? null, model, stageModels, settings, rules };
  }

  const a = await resolve("A", first);
  const shared = { fallbackModels: fallbackModels ?? [], warnings };
  if (!second) return { configurations: [a], ...shared };

  // What A's model is, and what it costs, says nothing of another.
  const { baseModel: _baseModel, price: _price, ...anyModel } = first;
  const both = { ...(second.model === undefined ? first : anyModel), ...second };
  const provider = both.provider ?? (await loadConfig(setup, both.config, workspace)).provider;
  // One provider's model means nothing to another, and its server must not get the other's key.
  const { model: _model, baseUrl: _baseUrl, contextWindow: _window, ...portable } = anyModel;
  const moves = provider !== undefined && provider !== nameProvider(a.model);
  const b = await resolve("B", moves ? { ...portable, ...second } : both);
  if (serializeSettings(a) === serializeSettings(b)) {
    warnings.push(
      "A and B are the same configuration, so any difference between them is chance. B takes A's flags, and a flag beats a config file.",
    );
  }
  return { configurations: [a, b], ...shared };
}

/** At the first configuration's provider and server, unless the flags name others. */
export function chooseJudge(
  { judgeProvider, judgeModel, judgeBaseUrl }: JudgeOptions,
  reviewer: ResolvedSettings["model"],
  { env, settingNames }: Setup,
  { needsKey = true } = {},
): ModelChoice | undefined {
  if ((judgeProvider ?? judgeModel ?? judgeBaseUrl) === undefined) return undefined;
  const provider = judgeProvider ?? nameProvider(reviewer);
  const host = typeof reviewer === "object" && reviewer.provider === provider ? reviewer : null;
  try {
    const baseUrl = judgeBaseUrl ?? host?.baseUrl;
    const choice = chooseModel({ provider, model: judgeModel, baseUrl }, env);
    if (!choice || choice.provider === "mock") {
      throw new InputError(`Provider ${provider} has no model.`, {
        remedy: phrase`Pass ${setting.judgeProvider}.`,
      });
    }
    if (needsKey) findKey(choice, env);
    return choice;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const names = { ...settingNames, baseUrl: wordProblem(setting.judgeBaseUrl, settingNames) };
    throw new InputError(`The judge: ${wordError(error, names)}`);
  }
}

/** The judge's model, with the fallbacks behind it. */
export async function connectJudge(
  { env, settingNames }: Setup,
  choice: ModelChoice,
  { configurations: [{ settings }], fallbackModels }: Configurations,
): Promise<AskAloneOptions & Connection> {
  const spares = choice.provider === "agent" ? [] : fallbackModels;
  return {
    ...(await connectModel(choice, env)),
    fallbackModels: await Promise.all(spares.map((spare) => connectModel(spare, env))),
    settings,
    settingNames: { ...settingNames, model: wordProblem(setting.judgeModel, settingNames) },
  };
}

export function nameProvider(model: ResolvedSettings["model"]): string {
  return typeof model === "object" ? model.provider : model;
}

function serializeSettings({ model, stageModels, settings, rules }: Configuration): string {
  return JSON.stringify([model, stageModels, settings, rules]);
}
