import { InputError } from "@revtrace/core";
import { type Environment, nonBlank } from "../../provider.ts";

/** Undefined leaves it to AWS's profile. */
export function readRegion(env: Environment): string | undefined {
  return nonBlank(env.AWS_REGION) ?? nonBlank(env.AWS_DEFAULT_REGION);
}

export function readLocation(env: Environment): string {
  const location = nonBlank(env.GOOGLE_CLOUD_LOCATION) ?? "global";
  // It becomes part of a host's name.
  if (/^[a-z][a-z\d-]*$/.test(location)) return location;
  throw new InputError("GOOGLE_CLOUD_LOCATION must be global, or a region such as europe-west4.");
}
