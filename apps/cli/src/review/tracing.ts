import { InputError } from "@revtrace/core";
import { plainText } from "@revtrace/report";
import { maskSecrets } from "@revtrace/secrets";
import * as otlp from "@revtrace/tracing/otlp";

const CREDENTIAL_NAME = /(?:KEY|TOKEN|SECRET|PASSWORD)$/i;
/** A shorter value is a placeholder or a switch, and masking it would garble the text. */
const SHORTEST_CREDENTIAL = 8;

/** Sets up `--trace`. Rejects with an `InputError` when `env` names no usable collector. */
export async function startTracing(
  mode: "console" | "otlp",
  env: NodeJS.ProcessEnv,
  io: { write(text: string): void; warn(message: string): void },
): Promise<otlp.Tracing> {
  try {
    return await otlp.startTracing(mode, env, {
      print: (line) => io.write(`${plainText(line)}\n`),
      warn: (message) => io.warn(message),
      mask: (text) => withoutCredentials(text, env),
    });
  } catch (error) {
    throw error instanceof otlp.CollectorSettingError ? new InputError(error.message) : error;
  }
}

/** A server that refuses a key may quote it, and the key needn't have any known shape. */
function withoutCredentials(text: string, env: NodeJS.ProcessEnv): string {
  const masked = Object.keys(env)
    .filter((name) => CREDENTIAL_NAME.test(name))
    .map((name) => env[name]?.trim() ?? "")
    .filter((value) => value.length >= SHORTEST_CREDENTIAL)
    .reduce((rest, value) => rest.replaceAll(value, "[key]"), text);
  return maskSecrets(masked);
}
