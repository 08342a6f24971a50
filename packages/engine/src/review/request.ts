import { CustomCheck, TeamRules } from "@revtrace/core";
import { ModelChoice, type ModelPreferences } from "@revtrace/models";
import { ReviewSettings } from "@revtrace/stages";
import { ChangeSelection, Revisions } from "@revtrace/workspace";
import { z } from "zod";
import { ForgeSource } from "../pull-request/source.ts";
import type { StateOptions } from "../context.ts";

/** The flags of `review` and `resume` that say how to show a run, not what it does. */
export interface RunFlags extends OutputOptions, StateOptions {
  trace?: "console" | "otlp";
}

/** The flags that shape a reviewer. */
export interface SettingOptions
  extends ModelPreferences,
    Partial<Omit<ReviewSettings, "timeoutMs" | "maxCostUsd">> {
  config?: string | undefined;
  timeout?: number;
  maxCost?: number;
  runChecks?: boolean;
}

export interface ChangeFlags extends ChangeSelection, StateOptions {
  diff?: string;
  pr?: string;
}

export interface ReviewFlags extends RunFlags, ChangeFlags, SettingOptions {
  allowIncomplete?: boolean;
  dryRun?: boolean;
  post?: boolean;
}

export const CheckSettings = z.object({
  custom: z.array(CustomCheck),
  timeoutMs: z.int().optional(),
});
export type CheckSettings = z.infer<typeof CheckSettings>;

/** What the flags, the variables and the config come to: all that a reviewer is made from. */
export const ResolvedSettings = z.object({
  model: z.union([ModelChoice, z.enum(["none", "missing"])]),
  stageModels: z.record(z.string(), ModelChoice),
  settings: ReviewSettings,
  rules: TeamRules,
  /** Null without `--run-checks`. */
  checks: CheckSettings.nullable(),
});
export type ResolvedSettings = z.infer<typeof ResolvedSettings>;

export const RepositorySource = z.object({
  root: z.string(),
  selection: ChangeSelection,
  revisions: Revisions,
  /** Tells a resumed run whether the change has moved. */
  diffDigest: z.string(),
});
export type RepositorySource = z.infer<typeof RepositorySource>;

/** All that is needed to finish a run as it began. It is stored, so it holds no key. */
export const RunRequest = ResolvedSettings.extend({
  schemaVersion: z.literal(1),
  /** Null for a diff from a file, from stdin or from GitHub. */
  source: RepositorySource.nullable(),
  forge: ForgeSource.optional(),
  branch: z.string().optional(),
  cacheScope: z.string(),
  allowIncomplete: z.boolean(),
  format: z.string().optional(),
  output: z.string().optional(),
});
export type RunRequest = z.infer<typeof RunRequest>;
