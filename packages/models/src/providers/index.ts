import type { Environment } from "../provider.ts";
import { agent } from "./agent.ts";
import { anthropic } from "./anthropic.ts";
import { google } from "./google.ts";
import { groq } from "./groq.ts";
import { mistral } from "./mistral.ts";
import { mock } from "./mock.ts";
import { ollama } from "./ollama.ts";
import { openai } from "./openai.ts";
import { openaiCompatible } from "./openai-compatible.ts";

/** To add a provider, write its file and list it here. Every other list is made from this one. */
export const PROVIDERS = [
  openai,
  anthropic,
  google,
  groq,
  mistral,
  ollama,
  openaiCompatible,
  agent,
  mock,
];

/** The values of the `provider` setting. `none` asks for a review without a model. */
export const PROVIDER_NAMES = [...PROVIDERS.map(({ name }) => name), "none" as const];

/** One key variable for each hosted provider, for telling a user what to set. */
export const KEY_VARIABLES: readonly string[] = PROVIDERS.flatMap(
  ({ suggestedVariable }) => suggestedVariable ?? [],
);

export const SECRET_VARIABLES: readonly string[] = PROVIDERS.flatMap(
  ({ secretVariables }) => secretVariables,
);

/** Every variable that this package reads. */
export const MODEL_VARIABLES: readonly string[] = PROVIDERS.flatMap((provider) =>
  provider.secretVariables.concat(provider.otherVariables),
);

export function findProvider(
  name: string | null | undefined,
): (typeof PROVIDERS)[number] | undefined {
  return PROVIDERS.find((provider) => provider.name === name);
}

/** True when no provider has credentials, unless the named one works without them. */
export function lacksCredentials(name: string | null | undefined, env: Environment): boolean {
  if (PROVIDERS.some((provider) => provider.hasCredentials(env))) return false;
  return findProvider(name)?.needsCredentials(env) ?? true;
}
