import { InputError, TeamRules } from "@revtrace/core";
import { type ChangeInput, type Reviewer, ReviewSettings } from "@revtrace/stages";
import { configWarnings, loadConfig } from "../config/load.ts";
import type { Config } from "../config/schema.ts";
import { loadDismissals } from "../dismiss/load.ts";
import { chooseModels } from "../settings/choose-models.ts";
import type { OpenChange } from "../change/local.ts";
import type { ResolvedSettings, SettingOptions } from "./request.ts";
import { type Wiring, wireReviewer } from "./reviewer.ts";

export interface PreparedReview {
  recipe: ResolvedSettings;
  reviewer: Reviewer;
  /** The change, with any warnings about its config. */
  input: ChangeInput;
}

/**
 * From flags, the environment and a change to its reviewer. Calls no model and writes nothing.
 * `flags` already hold the `REVTRACE_*` variables.
 */
export async function prepareReview(
  flags: SettingOptions,
  change: OpenChange,
  wiring: Wiring,
): Promise<PreparedReview> {
  if (flags.runChecks && !change.checksWith) {
    throw new InputError("--run-checks needs a repository. Use --repo DIR in place of --diff.");
  }
  const config = await loadConfig(flags.config, change.configFrom ?? change.workspace);
  const chosen = wiring.withoutModel ? { ...flags, provider: "none" } : flags;
  const { recipe, warnings } = resolveSettings(chosen, config, wiring.env);
  if (wiring.withoutModel) recipe.model = "missing";
  const aboutConfig = await configWarnings(flags.config, change);
  const filed = await loadDismissals(change, wiring.env);
  return {
    recipe,
    reviewer: await wireReviewer(recipe, change, wiring),
    input: {
      ...change.input,
      dismissals: [...filed.dismissals, ...(change.input.dismissals ?? [])],
      warnings: [...(change.input.warnings ?? []), ...aboutConfig, ...filed.warnings, ...warnings],
    },
  };
}

/** Each flag beats the config's key of the same name. */
export function resolveSettings(
  flags: SettingOptions,
  config: Config,
  env: NodeJS.ProcessEnv,
): { recipe: ResolvedSettings; warnings: string[] } {
  const { overruled, ...models } = chooseModels(flags, config, env);
  const given = Object.entries(flags).filter(([, value]) => value !== undefined);
  const chosen: Config = { ...config, ...Object.fromEntries(given) };
  const recipe: ResolvedSettings = {
    ...models,
    settings: ReviewSettings.parse({
      ...chosen,
      timeoutMs: toMilliseconds(chosen.timeout),
      maxCostUsd: chosen.maxCost,
    }),
    rules: TeamRules.strip().parse(config),
    checks: flags.runChecks
      ? { custom: config.checks, timeoutMs: toMilliseconds(config.checkTimeout) }
      : null,
  };
  const warning = `The provider was set to ${flags.provider}, so the main model stands in for the config's ${overruled.join(", ")}.`;
  return { recipe, warnings: overruled.length > 0 ? [warning] : [] };
}

export function toMilliseconds(seconds: number | undefined): number | undefined {
  return seconds === undefined ? undefined : Math.ceil(seconds * 1000);
}
