import { wordProblem } from "@revtrace/core";
import { phrase, setting } from "@revtrace/core/internal";
import { findKey, type ModelChoice } from "@revtrace/models";
import { findProvider } from "@revtrace/models/internal";
import type { Setup } from "../setup.ts";
import type { ResolvedSettings } from "./settings.ts";

const CHECKS_WARNING = phrase`warning: ${setting.runChecks} runs the repository's code, with your permissions. Use it only on changes that you trust.`;

/** Says where the change is about to go, and what will run. Throws when a key is missing. */
export function describeSettings(
  setup: Setup,
  { model, stageModels, fallbackModels = [], checks }: ResolvedSettings,
): string[] {
  const stages = Object.entries(stageModels).map(
    ([stage, choice]) => `Model for ${stage}: ${describeChoice(setup, choice)}.`,
  );
  return [
    describeModel(setup, model),
    ...stages,
    ...fallbackModels.map((choice) => `Fallback: ${describeChoice(setup, choice)}.`),
    ...(checks ? [wordProblem(CHECKS_WARNING, setup.settingNames)] : []),
  ];
}

export function describeModel(setup: Setup, model: ResolvedSettings["model"]): string {
  if (model === "none") return "Model: none; only the analyzers run.";
  if (model === "missing") return "Model: none, since no key is set; only the analyzers run.";
  return `Model: ${describeChoice(setup, model)}.`;
}

function describeChoice(setup: Setup, model: ModelChoice): string {
  if (model.provider === "agent") {
    const name = model.id === "agent" ? "" : ` (${model.id})`;
    return `the coding agent that runs Revtrace${name}, which answers requests in place of an API`;
  }
  return `${nameChoice(model)}, with ${describeKey(setup, model)}`;
}

export function nameChoice({ id, baseModel, provider, baseUrl }: ModelChoice): string {
  const name = baseModel ? `${baseModel} as ${id}` : id;
  return `${name} (${provider}${baseUrl === null ? "" : ` at ${baseUrl}`})`;
}

/** Throws when a key is missing. */
export function describeKey({ env, dotEnvVariables }: Setup, model: ModelChoice): string {
  const key = findKey(model, env);
  if (!key) return findProvider(model.provider)?.signsInWith ?? "no key";
  const place = dotEnvVariables?.has(key.variable) ? ".env" : "the environment";
  return `the key ${key.variable} from ${place}`;
}
