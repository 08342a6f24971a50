import { InputError, SigningSecret } from "@revtrace/core";
import type { StoreOptions } from "@revtrace/etrace-cache";
import { inCi } from "../in-ci.ts";

export const SECRET_VARIABLE = "REVTRACE_STATE_SECRET";

export type TrustOptions = Pick<StoreOptions, "secret" | "verifiedOnly">;

/** In CI a review may be a required check, so nobody else's entry counts unless it verifies. */
export function readTrustOptions(env: NodeJS.ProcessEnv): TrustOptions {
  const given = env[SECRET_VARIABLE]?.trim() || undefined;
  const { data: secret, error } = SigningSecret.optional().safeParse(given);
  if (error) throw new InputError(`${SECRET_VARIABLE} is too short. ${error.issues[0]?.message}.`);
  return { secret, verifiedOnly: inCi(env) };
}
