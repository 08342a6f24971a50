import { type Environment, nonBlank } from "../provider.ts";
import { agent } from "./agent.ts";
import { anthropic } from "./anthropic.ts";
import { azure } from "./azure.ts";
import { bedrock } from "./bedrock.ts";
import { google } from "./google.ts";
import { groq } from "./groq.ts";
import { mistral } from "./mistral.ts";
import { mock } from "./mock.ts";
import { ollama } from "./ollama.ts";
import { openai } from "./openai.ts";
import { openaiCompatible } from "./openai-compatible.ts";
import { vertex } from "./vertex.ts";

/** To add a provider, write its file and list it here. Every other list is made from this one. */
export const PROVIDERS = [
  openai,
  anthropic,
  google,
  groq,
  mistral,
  azure,
  bedrock,
  vertex,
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

/** Every secret that a provider could take from these variables, or from this base URL. */
export function listSecrets(env: Environment, baseUrl?: string): string[] {
  const found = PROVIDERS.flatMap((provider) => [
    ...provider.secretVariables.flatMap((variable) => nonBlank(env[variable]) ?? []),
    ...(provider.findOtherSecrets?.(env, baseUrl) ?? []),
  ]);
  return [...new Set(found)];
}

/** The clouds' settings, such as a region, which other programs use too. */
export const AMBIENT_VARIABLES: readonly string[] = PROVIDERS.flatMap(
  ({ ambientVariables = [] }) => ambientVariables,
);

/** Every variable that this package reads, but for those of the clouds' credential chains. */
export const MODEL_VARIABLES: readonly string[] = PROVIDERS.flatMap((provider) =>
  provider.secretVariables.concat(provider.otherVariables),
).concat(AMBIENT_VARIABLES);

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
