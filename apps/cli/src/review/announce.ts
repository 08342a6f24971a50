import { findKey } from "@revtrace/models";
import { dotEnvVariables } from "../dot-env.ts";
import type { RunRequest } from "./request.ts";

/** Says where the change is about to go. Throws an `InputError` when the key is missing. */
export function describeModel(model: RunRequest["model"], env: NodeJS.ProcessEnv): string {
  if (model === "none") return "Model: none; only the analyzers run.";
  if (model === "missing") return "Model: none, since no key is set; only the analyzers run.";
  const key = findKey(model, env);
  const place = key && dotEnvVariables.has(key.variable) ? ".env" : "the environment";
  const server = model.baseUrl === null ? "" : ` at ${model.baseUrl}`;
  const withKey = key ? `the key ${key.variable} from ${place}` : "no key";
  return `Model: ${model.id} (${model.provider}${server}), with ${withKey}.`;
}

export function describeChange(label: string, untrackedFiles: number): string {
  const files = untrackedFiles === 1 ? "file" : "files";
  return `Reviewing ${label}, with ${untrackedFiles} untracked ${files}.`;
}
