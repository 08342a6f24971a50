import { InputError } from "@revtrace/core";
import { type Provider, SERVICES, type ServiceName } from "./providers.ts";

export type Environment = Readonly<Record<string, string | undefined>>;

export interface Key {
  variable: string;
  value: string;
}

/** Visible ASCII without quotes, which only get there by being pasted along with the key. */
const WELL_FORMED = /^[!#-&(-~]+$/;

/** An empty value counts as unset, as CI gives one for a missing secret. */
export function present(value: string | null | undefined): string | undefined {
  return value?.trim() || undefined;
}

export function readKey(provider: ServiceName, env: Environment): Key | undefined {
  for (const variable of SERVICES[provider].keyVariables) {
    const value = present(env[variable]);
    if (value) return { variable, value };
  }
  return undefined;
}

/** Why no request can be made with this key, or without one. */
export function keyProblem(provider: ServiceName, key: Key | undefined): string | undefined {
  const { hosted, keyVariables } = SERVICES[provider];
  if (!key && hosted) {
    return `Provider ${provider} needs a key. Set ${keyVariables.join(" or ")} in the environment or in .env.`;
  }
  if (key && !WELL_FORMED.test(key.value)) {
    return `${key.variable} holds a space, a quote, a line break or a character outside ASCII. Set it to the key alone.`;
  }
  return undefined;
}

/**
 * Names the variable that holds the choice's key; undefined when it goes without one.
 * Throws an `InputError` when a required key is missing, or a key is malformed.
 */
export function findKey(
  { provider }: { provider: Provider },
  env: Environment,
): { variable: string } | undefined {
  if (provider === "mock" || provider === "none") return undefined;
  const key = readKey(provider, env);
  const problem = keyProblem(provider, key);
  if (problem) throw new InputError(problem);
  return key && { variable: key.variable };
}
