import { CustomCheck, InputError, TeamRules } from "@revtrace/core";
import { parseOrExplain } from "@revtrace/core/internal";
import { ModelChoice, type ModelPreferences } from "@revtrace/models";
import { ReviewSettings } from "@revtrace/stages";
import { z } from "zod";
import type { Config } from "../config/schema.ts";
import { applyFallback, chooseModels, keepUsable } from "./choose-models.ts";

/** What a caller may choose. Each beats the config's key of the same name. */
export interface SettingOptions
  extends ModelPreferences,
    Partial<Omit<ReviewSettings, "timeoutMs" | "maxCostUsd">>,
    Partial<Pick<TeamRules, "minSeverity" | "language">> {
  /** The provider to use when none is chosen, or the config's has no key here. */
  fallbackProvider?: string | undefined;
  /** A file to use in place of the base revision's config. */
  config?: string | undefined;
  /** Seconds for one model call. */
  timeout?: number;
  /** US dollars for one review. */
  maxCost?: number;
  /** Runs the repository's linters and tests, and so the change's code. */
  runChecks?: boolean;
}

export const CheckSettings = z.object({
  custom: z.array(CustomCheck),
  timeoutMs: z.int().optional(),
});
export type CheckSettings = z.infer<typeof CheckSettings>;

/** The caller's options laid over the config: all that a reviewer is made from. */
export const ResolvedSettings = z.object({
  model: z.union([ModelChoice, z.enum(["none", "missing"])]),
  stageModels: z.record(z.string(), ModelChoice),
  fallbackModels: z.array(ModelChoice).optional(),
  settings: ReviewSettings,
  rules: TeamRules,
  /** Null without `runChecks`. */
  checks: CheckSettings.nullable(),
});
export type ResolvedSettings = z.infer<typeof ResolvedSettings>;

export function resolveSettings(
  options: SettingOptions,
  config: Config,
  env: NodeJS.ProcessEnv,
): { resolved: ResolvedSettings; warnings: string[] } {
  const provider = applyFallback(options, config, env);
  const {
    overruled,
    fallbackModels = [],
    ...models
  } = chooseModels({ ...options, provider }, config, env);
  const { minSeverity = config.minSeverity, language = config.language } = options;
  const [badLanguage] = TeamRules.shape.language.safeParse(language).error?.issues ?? [];
  if (badLanguage) throw new InputError(`Can't write in "${language}". ${badLanguage.message}.`);
  const { usable, warnings } = keepUsable(fallbackModels, env);
  const resolved: ResolvedSettings = {
    ...models,
    ...(usable.length > 0 && { fallbackModels: usable }),
    // The config's `instructions` are rules, which the option adds to.
    settings: overlaySettings({ ...config, instructions: undefined }, options),
    rules: parseOrExplain(TeamRules.strip(), {
      ...config,
      minSeverity,
      ...(language !== undefined && { language }),
    }),
    checks: options.runChecks ? toCheckSettings(config) : null,
  };
  const warning = `The provider was set to ${provider}, so the main model stands in for the config's ${overruled.join(", ")}.`;
  return { resolved, warnings: overruled.length > 0 ? [warning, ...warnings] : warnings };
}

/** Where a review's and a fix's options become the pipeline's settings. A later layer wins. */
export function overlaySettings(...layers: SettingOptions[]): ReviewSettings {
  const given = layers.map(({ timeout, maxCost, ...others }) =>
    dropUndefined({ timeoutMs: toMilliseconds(timeout), maxCostUsd: maxCost, ...others }),
  );
  return parseOrExplain(ReviewSettings, Object.assign({}, ...given));
}

export function toCheckSettings({ checks, checkTimeout }: Config): CheckSettings {
  return { custom: checks, timeoutMs: toMilliseconds(checkTimeout) };
}

export function dropUndefined<T extends object>(values: T): Partial<T> {
  const given = Object.entries(values).filter(([, value]) => value !== undefined);
  return Object.fromEntries(given) as Partial<T>;
}

export function toMilliseconds(seconds: number | undefined): number | undefined {
  return seconds === undefined ? undefined : Math.ceil(seconds * 1000);
}
