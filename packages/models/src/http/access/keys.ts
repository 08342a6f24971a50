import { type Environment, nonBlank } from "../../provider.ts";
import type { Key, Service } from "../service.ts";

/** Visible ASCII without quotes, which only get there by being pasted along with the key. */
const WELL_FORMED = /^[!#-&(-~]+$/;

export function readKey(service: Service, env: Environment): Key | undefined {
  for (const variable of service.keyVariables) {
    const value = nonBlank(env[variable]);
    if (value) return { variable, value };
  }
  return undefined;
}

/** Why no request can be made with this key, or without one. */
export function findKeyProblem(service: Service, key: Key | undefined): string | undefined {
  const { name, hosted, cloud, keyVariables } = service;
  if (!key && hosted && !cloud) {
    return `Provider ${name} needs a key. Set ${keyVariables.join(" or ")} in the environment or in .env.`;
  }
  if (key && !WELL_FORMED.test(key.value)) {
    return `${key.variable} holds a space, a quote, a line break or a character outside ASCII. Set it to the key alone.`;
  }
  return undefined;
}
