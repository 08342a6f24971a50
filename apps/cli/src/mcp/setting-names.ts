import type { SettingNames } from "@revtrace/core";
import { FLAG_NAMES } from "../flag-names.ts";

const SERVER_FLAGS = [
  ...["stateDir", "config", "runChecks", "provider", "model", "baseUrl", "contextWindow"],
  ...["concurrency", "timeoutMs", "maxCostUsd", "maxTokens", "maxRetries"],
] as const;
const ARGUMENTS = ["base", "head", "staged", "ids", "apply", "reason"] as const;

/** What messages call each setting here. A remedy that needs any other is left out. */
export const SETTING_NAMES: SettingNames = Object.fromEntries([
  ...SERVER_FLAGS.map((name) => [name, `the server's ${FLAG_NAMES[name]}`]),
  ...ARGUMENTS.map((name) => [name, `\`${name}\``]),
]);
