import type { Workspace } from "@revtrace/core";
import { chooseModel } from "@revtrace/models";
import { ReviewSettings } from "@revtrace/stages";
import { loadConfig } from "../config/load.ts";
import { toMilliseconds, resolveSettings } from "../review/prepare.ts";
import type { ResolvedSettings } from "../review/request.ts";

/**
 * The review's recipe under the flags that were typed. A variable doesn't count: the review may
 * have overruled it, to keep the code from the provider that it names.
 */
export async function recipeFor(
  review: ResolvedSettings,
  flags: FixFlags,
  workspace: Workspace,
  env: NodeJS.ProcessEnv,
): Promise<ResolvedSettings> {
  const typed = <Name extends Parameters<FixFlags["typed"]>[0]>(
    name: Name,
  ): FixFlags[Name] | undefined => (flags.typed(name) ? flags[name] : undefined);

  const limits = Object.entries({
    maxCostUsd: typed("maxCost"),
    maxTokens: typed("maxTokens"),
    maxRetries: typed("maxRetries"),
    concurrency: typed("concurrency"),
    timeoutMs: toMilliseconds(typed("timeout")),
  }).filter(([, value]) => value !== undefined);

  const ownChecks = async (): Promise<ResolvedSettings["checks"]> => {
    const config = await loadConfig(undefined, workspace);
    return resolveSettings({ provider: "none", runChecks: true }, config, env).recipe.checks;
  };
  return {
    ...modelsFor(review, flags, env),
    rules: review.rules,
    settings: ReviewSettings.parse({ ...review.settings, ...Object.fromEntries(limits) }),
    checks: flags.runChecks ? (review.checks ?? (await ownChecks())) : null,
  };
}

function modelsFor(
  { model, stageModels }: ResolvedSettings,
  flags: FixFlags,
  env: NodeJS.ProcessEnv,
): Pick<ResolvedSettings, "model" | "stageModels"> {
  const named = (["provider", "model", "baseUrl", "contextWindow"] as const).filter(flags.typed);
  if (named.length === 0 && model !== "missing") return { model, stageModels };

  const staying =
    typeof model === "object" && (!flags.typed("provider") || flags.provider === model.provider);
  const wanted = staying
    ? {
        provider: model.provider,
        model: model.id,
        baseUrl: model.baseUrl ?? undefined,
        // A window is a fact about one model.
        contextWindow: flags.typed("model") ? undefined : (model.contextWindow ?? undefined),
        ...Object.fromEntries(named.map((name) => [name, flags[name]])),
      }
    : { ...flags, provider: model === "none" && !flags.typed("provider") ? model : flags.provider };
  const chosen = chooseModel(wanted, env);
  return { model: chosen ?? (wanted.provider === "none" ? "none" : "missing"), stageModels: {} };
}
