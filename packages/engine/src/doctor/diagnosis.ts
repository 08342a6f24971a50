import { type Phrase, wordError, wordProblem } from "@revtrace/core";
import type { ModelPreferences } from "@revtrace/models";
import type { SettingOptions } from "../settings/settings.ts";
import type { Setup } from "../setup.ts";

export interface DoctorOptions
  extends ModelPreferences,
    Pick<SettingOptions, "config" | "fallbackProvider"> {
  base?: string | undefined;
  /** Seconds that a model may be silent. All of its check gets twice that. By default, 15. */
  timeout?: number | undefined;
  /** For all models together. By default a cent, but each gets what two short calls cost. */
  maxCost?: number | undefined;
  /** For each model. By default, 8,000. */
  maxTokens?: number | undefined;
  signal?: AbortSignal | undefined;
}

export interface SetupCheck {
  name: "git" | "base" | "config" | "state" | "database" | "forge" | "model";
  /** What is not set up, and not needed, is `skipped`. */
  status: "passed" | "failed" | "skipped";
  /** What was found and, for a failure, its cure. It holds no secret, but may quote a server. */
  message: string;
}

export interface Diagnosis {
  /** No check failed. */
  passed: boolean;
  checks: SetupCheck[];
}

export type Outcome = { status: SetupCheck["status"]; message: Phrase };

export const passed = (message: Phrase): Outcome => ({ status: "passed", message });
export const failed = (message: Phrase): Outcome => ({ status: "failed", message });
export const skipped = (message: Phrase): Outcome => ({ status: "skipped", message });

/** Whatever `check` throws fails its line alone. `subject` tells lines of one name apart. */
export async function runCheck(
  { settingNames }: Setup,
  name: SetupCheck["name"],
  check: () => Promise<Outcome>,
  subject?: string,
): Promise<SetupCheck> {
  const { status, message } = await check().catch((error: unknown) =>
    failed(wordError(error, settingNames)),
  );
  const text = wordProblem(message, settingNames);
  return { name, status, message: subject ? `${subject}: ${text}` : text };
}
