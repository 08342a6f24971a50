import type { SettingNames } from "@revtrace/core";
import { nameOptions } from "@revtrace/core/internal";

/** What the libraries' messages call each setting here. */
export const FLAG_NAMES: SettingNames = {
  ...nameOptions((option) => `--${option.replace(/[A-Z]/g, "-$&").toLowerCase()}`),
  pullRequest: "--pr",
  timeoutMs: "--timeout",
  maxCostUsd: "--max-cost",
  ids: "--id",
  olderThanDays: "--older-than",
  providerVariable: "REVTRACE_PROVIDER",
  noun: "flag",
};
