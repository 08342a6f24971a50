import { findKey, type ModelChoice } from "@revtrace/models";
import { counted } from "../wording.ts";
import type { ResolvedSettings } from "../review/request.ts";

const CHECKS_WARNING =
  "warning: --run-checks runs the repository's code, with your permissions. Use it only on changes that you trust.";

/** Says where the change is about to go, and what will run. Throws when a key is missing. */
export function describeSettings(recipe: ResolvedSettings, env: NodeJS.ProcessEnv): string[] {
  const stages = Object.entries(recipe.stageModels).map(
    ([stage, choice]) => `Model for ${stage}: ${describeChoice(choice, env)}.`,
  );
  return [describeModel(recipe.model, env), ...stages, ...(recipe.checks ? [CHECKS_WARNING] : [])];
}

export function describeModel(model: ResolvedSettings["model"], env: NodeJS.ProcessEnv): string {
  if (model === "none") return "Model: none; only the analyzers run.";
  if (model === "missing") return "Model: none, since no key is set; only the analyzers run.";
  return `Model: ${describeChoice(model, env)}.`;
}

function describeChoice(model: ModelChoice, env: NodeJS.ProcessEnv): string {
  const key = findKey(model, env);
  const place = key && dotEnvVariables.has(key.variable) ? ".env" : "the environment";
  const server = model.baseUrl === null ? "" : ` at ${model.baseUrl}`;
  const withKey = key ? `the key ${key.variable} from ${place}` : "no key";
  return `${model.id} (${model.provider}${server}), with ${withKey}`;
}

export function describeChange(label: string, untrackedFiles: number): string {
  return `Reviewing ${label}, with ${counted(untrackedFiles, "untracked file")}.`;
}
