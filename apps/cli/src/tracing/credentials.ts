import { maskSecrets } from "@revtrace/secrets";

const CREDENTIAL_NAME = /(?:KEY|TOKEN|SECRET|PASSWORD)$/i;
/** A shorter value is a placeholder or a switch, and masking it would garble the text. */
const SHORTEST_CREDENTIAL = 8;

/** A server that refuses a key may quote it, and the key needn't have any known shape. */
export function withoutCredentials(text: string, env: NodeJS.ProcessEnv): string {
  const masked = Object.keys(env)
    .filter((name) => CREDENTIAL_NAME.test(name))
    .map((name) => env[name]?.trim() ?? "")
    .filter((value) => value.length >= SHORTEST_CREDENTIAL)
    .reduce((rest, value) => rest.replaceAll(value, "[key]"), text);
  return maskSecrets(masked);
}
