import { chooseModel, ModelChoice, type ModelPreferences } from "@revtrace/models";
import { ReviewSettings } from "@revtrace/stages";
import { ChangeSelection, Revisions } from "@revtrace/workspace";
import { z } from "zod";
import type { OutputOptions } from "../output.ts";
import type { StateOptions } from "../state.ts";

/** The flags of `review` and `resume` that say how to show a run, not what it does. */
export interface RunFlags extends OutputOptions, StateOptions {
  trace?: "console" | "otlp";
}

export interface ReviewFlags
  extends RunFlags,
    ChangeSelection,
    ModelPreferences,
    Partial<Omit<ReviewSettings, "timeoutMs" | "maxCostUsd">> {
  diff?: string;
  timeout?: number;
  maxCost?: number;
  allowIncomplete?: boolean;
  dryRun?: boolean;
}

export const RepositorySource = z.object({
  root: z.string(),
  selection: ChangeSelection,
  revisions: Revisions,
  /** Tells a resumed run whether the change has moved. */
  diffDigest: z.string(),
});
export type RepositorySource = z.infer<typeof RepositorySource>;

/** All that is needed to finish a run as it began. It is stored, so it holds no key. */
export const RunRequest = z.object({
  schemaVersion: z.literal(1),
  /** Null for a diff from a file or from stdin. */
  source: RepositorySource.nullable(),
  model: z.union([ModelChoice, z.enum(["none", "missing"])]),
  settings: ReviewSettings,
  allowIncomplete: z.boolean(),
  format: z.string().optional(),
  output: z.string().optional(),
});
export type RunRequest = z.infer<typeof RunRequest>;

export function modelRequestOf(flags: ReviewFlags, env: NodeJS.ProcessEnv): RunRequest["model"] {
  return chooseModel(flags, env) ?? (flags.provider === "none" ? "none" : "missing");
}

export function settingsOf({ timeout, maxCost, ...flags }: ReviewFlags): ReviewSettings {
  const timeoutMs = timeout === undefined ? undefined : Math.ceil(timeout * 1000);
  return ReviewSettings.parse({ ...flags, timeoutMs, maxCostUsd: maxCost });
}
